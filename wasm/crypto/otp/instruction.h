/* The instruction set. Sender and receiver run the same program: she on the labels that
 * mean 0, and he on those that he holds. They differ only at tables and outputs. */
#pragma once

#include "label.h"

/* clang-format off */
typedef enum {
    LOAD_A, LOAD_B, STORE_A, STORE_B, STORE_C,
    XOR_A, XOR_B, XOR_C, XOR_AB, XOR_AC, XOR_BC,
    EVAL_AB, EVAL_AC, EVAL_BC, OUT,
} opcode;
/* clang-format on */

enum { ADDRESS_BITS = 27 };

typedef struct {
    label a, b, c;
} registers;

static inline opcode opcode_of(uint32_t instruction) {
    return instruction >> ADDRESS_BITS;
}

static inline uint32_t address_of(uint32_t instruction) {
    return instruction & ((1u << ADDRESS_BITS) - 1);
}

/* All but an XOR of two registers read or write a label, or read a table. */
static inline bool needs_memory(opcode code) {
    return code < XOR_AB || code > XOR_BC;
}

/* False, with nothing done, for a table or an output. XOR needs no table, since
 * (x + offset) + (y + offset) = x + y. */
static inline bool run_if_free(opcode code, registers *r, label *cell) {
    /* clang-format off */
    switch (code) {
    case LOAD_A:  label_copy(&r->a, cell);  return true;
    case LOAD_B:  label_copy(&r->b, cell);  return true;
    case STORE_A: label_copy(cell, &r->a);  return true;
    case STORE_B: label_copy(cell, &r->b);  return true;
    case STORE_C: label_copy(cell, &r->c);  return true;
    case XOR_A:   label_xor(&r->a, cell);   return true;
    case XOR_B:   label_xor(&r->b, cell);   return true;
    case XOR_C:   label_xor(&r->c, cell);   return true;
    case XOR_AB:  label_xor(&r->a, &r->b);  return true;
    case XOR_AC:  label_xor(&r->a, &r->c);  return true;
    case XOR_BC:  label_xor(&r->b, &r->c);  return true;
    default:      return false;
    }
    /* clang-format on */
}

static inline label *first_operand(opcode code, registers *r) {
    return code == EVAL_BC ? &r->b : &r->a;
}

static inline label *second_operand(opcode code, registers *r) {
    return code == EVAL_AB ? &r->b : &r->c;
}

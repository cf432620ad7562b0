/* What the cycle and leakage models need to know about one Thumb instruction.
 *
 * Nothing here executes anything: Unicorn alone decides what an instruction does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { CORE_M0, CORE_M3, CORE_M4, CORE_NONE } Core;

/* Instructions of one class take the same number of cycles, or follow the same rule. */
typedef enum {
    CLASS_ALU,
    CLASS_MULTIPLY,
    CLASS_MULTIPLY_ADD,
    CLASS_LONG_MULTIPLY,
    CLASS_LONG_MULTIPLY_ADD,
    CLASS_DIVIDE,
    CLASS_LOAD,
    CLASS_STORE,
    CLASS_STORE_INDEXED,
    CLASS_STORE_EXCLUSIVE,
    CLASS_LOAD_MULTIPLE,
    CLASS_STORE_MULTIPLE,
    CLASS_BRANCH,
    CLASS_BRANCH_IF,
    CLASS_BRANCH_LINK,
    CLASS_SYSTEM,
    CLASS_BARRIER,
    CLASS_FLUSH,
    CLASS_FLOAT_PAIR,
    CLASS_FLOAT_MULTIPLY_ADD,
    CLASS_FLOAT_DIVIDE,
    CLASS_BREAKPOINT,
    CLASS_SUPERVISOR_CALL,
    CLASS_SLEEP,
    CLASS_COUNT
} Class;

/* Where a new value of the program counter comes from. */
typedef enum { TARGET_NONE, TARGET_IMMEDIATE, TARGET_REGISTER, TARGET_LOADED, TARGET_TABLE } Target;

enum { NO_REGISTER = 16 };

typedef struct {
    uint32_t address;
    uint8_t size;
    Class class;
    Target target;
    Core since; /* the first core that has it */
    bool is_call;
    bool is_signed; /* of a long multiplication or a division */
    uint8_t n, m;   /* the registers that form its address, or on which its time depends */

    /* Read from Unicorn's translation, by insert_ports. */
    uint8_t it_state;
    uint8_t transfers; /* memory accesses */
    uint16_t written;  /* a bit for each register */
} Instruction;

static inline bool is_wide(uint16_t first_halfword) { return first_halfword >= 0xe800; }

static inline bool is_multiple(const Instruction *instruction) {
    return instruction->class == CLASS_LOAD_MULTIPLE || instruction->class == CLASS_STORE_MULTIPLE;
}

/* `second` is ignored unless the instruction is 32 bits wide. */
Instruction classify(uint32_t address, uint16_t first, uint16_t second);

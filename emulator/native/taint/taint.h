/* Follows secrets through a call, a bit at a time.
 *
 * Each register, flag and byte of memory has a shadow, which says which of its bits a secret can
 * change. Compiled code tells this folder of every operation that it carries out (jit/tainting.c).
 * Nothing here changes what the firmware computes, and no snapshot holds a shadow. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* emulator/marking.ts has their numbers. A way is told from the first of them. */
typedef enum { SECRET_KEY, SECRET_ONCE, SECRET_RANDOM, SECRET_STUB, SECRET_INPUT } Secret;

typedef struct {
    uint32_t bits;   /* those that a secret can change. If there are none, the rest is zero too */
    uint32_t step;   /* the last step of its way, in ways.c */
    uint32_t first;  /* the address of the instruction that began its way */
    uint32_t family; /* see families.h; or 0. In memory, four times that plus the byte's place */
    uint16_t length; /* of its way, in steps. 0 is a secret as it was given */
    uint8_t secrets; /* a bit for each Secret that went into it */
    uint8_t source;  /* the Secret at which its way begins */
} Taint;

static const Taint PUBLIC;

enum { MOST_FAMILIES = (1 << 29) - 1 };

/* The same origin, for other bits. */
static inline Taint with_bits(Taint taint, uint32_t bits) {
    if (!bits || !taint.bits) return PUBLIC;
    taint.bits = bits;
    taint.family = 0;
    return taint;
}

/* The bits and the secrets of both, and the way from the foremost secret: the shorter, if two. */
static inline Taint joined(Taint a, Taint b) {
    a.family = b.family = 0;
    if (!a.bits || !b.bits) return a.bits ? a : b;
    bool a_leads = a.source == b.source ? a.length <= b.length : a.source < b.source;
    Taint both = a_leads ? a : b;
    both.bits = a.bits | b.bits;
    both.secrets = a.secrets | b.secrets;
    return both;
}

/* An input of the operation under way. */
typedef struct {
    uint32_t value;
    Taint taint;
} Operand;

typedef struct {
    bool is_on;
    uint32_t followed; /* a bit for each Secret that counts as one */

    bool is_watching;      /* findings, coverage and `secrets_read` count only while this is set */
    uint32_t secrets_read; /* a bit for each Secret */
    uint32_t earlier_branch; /* a secret branch that was not watched, plus 1; or 0 */

    uint32_t address; /* of the instruction under way */
    uint32_t it_state;
    uint32_t instruction_count;
} Tracker;

extern Tracker tracker;

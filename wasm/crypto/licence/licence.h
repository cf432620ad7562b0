/* A product's licence check, from its first draft to its last.
 *
 * The product holds an 8-byte secret, and its owner types that as 16 hex digits. Every
 * version returns 1 and sets `accepted` to 1 if they match, and 0 if not. */
#pragma once

#include "firmware.h"

enum { SECRET_BYTES = 8, CODE_LENGTH = 2 * SECRET_BYTES };

typedef int licence_check(const uint8_t secret[SECRET_BYTES],
                          const uint8_t typed[CODE_LENGTH], volatile uint8_t *accepted);

/* Leaks on purpose: through a table look-up, and through an early exit. */
licence_check licence_draft;

/* Has no early exit, and still the table. */
licence_check licence_no_exit;

/* Has a conditional expression in place of the table. Whether that becomes a branch is
 * up to the compiler and the core. */
licence_check licence_ternary;

/* Constant time on every core. */
licence_check licence_arithmetic;

/* Also withstands any one skipped instruction, and may then set `alarm_raised`. */
licence_check licence_hardened;

/* The secret's hex digit number `i`, as a value from 0 to 15. */
static inline unsigned nibble_of(const uint8_t *secret, unsigned i) {
    return (secret[i / 2] >> (4 - 4 * (i % 2))) & 15;
}

/* The character for that value. From 10 on, adding 6 carries into bit 4. */
static inline unsigned digit_of(unsigned nibble) {
    return '0' + nibble + ('a' - '0' - 10) * opaque((nibble + 6) >> 4);
}

/* 1 for a byte that is zero, and 0 for any other: only zero borrows. */
static inline int is_zero(unsigned byte) {
    return opaque((byte - 1) >> 8) & 1;
}

#pragma once

#include "leaklab.h"
#include "shares.h"

/* These are volatile, so each read and write that you code really happens. */
extern volatile Shared code;       /* the right code, in shares that are new each time */
extern volatile uint32_t typed;    /* what was typed */
extern volatile uint32_t fresh[4]; /* random words that nothing else uses */

/* The lock opens if this is OPEN when check() returns. It starts as 0. */
enum { OPEN = 0x3ca5965a };
extern volatile uint32_t verdict;

/* Whoever typed the code learns whether it was right. So you may branch on that one
 * bit, after leaklab_declassify(&is_right, sizeof is_right). */
void check(void);

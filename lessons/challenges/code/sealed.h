#pragma once

#include <stdint.h>

/* Returns its argument, and takes no cycle. The optimiser cannot see through it. So it
 * cannot turn your arithmetic on the result back into a branch, or reorder your XORs
 * and bring two shares together. */
static inline uint32_t sealed(uint32_t word) {
    __asm__ volatile("" : "+r"(word));
    return word;
}

#pragma once

#include <stdint.h>

/* A secret word, as two shares: it is a ^ b. Either alone is random. */
typedef struct {
    uint32_t a, b;
} Shared;

/* Returns its argument, and takes no cycle. The optimiser cannot see through it, so
 * it cannot reorder your XORs and bring two shares together. */
static inline uint32_t sealed(uint32_t word) {
    __asm__ volatile("" : "+r"(word));
    return word;
}

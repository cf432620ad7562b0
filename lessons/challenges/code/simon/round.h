#pragma once

#include "shares.h"

static inline uint32_t rotate(uint32_t word, int count) {
    return word << count | word >> (32 - count);
}

/* `fresh` is a random word that nothing else uses. */
void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh);

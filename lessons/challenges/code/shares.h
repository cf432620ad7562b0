#pragma once

#include "sealed.h"

/* A secret word, as two shares: it is a ^ b. Either alone is random. */
typedef struct {
    uint32_t a, b;
} Shared;

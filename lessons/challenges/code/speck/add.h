#pragma once

#include "shares.h"

/* `fresh` has two random words that nothing else uses. */
void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2]);

#pragma once

#include <stdint.h>

enum { Q = 3329, COUNT = 32 };

/* It holds Q. */
extern const uint32_t modulus;

/* Each coefficient is secret, and less than Q. The array starts at a multiple of four. */
uint32_t to_message(const uint16_t coefficients[COUNT]);

/* The switches that are on, and the random numbers of the call under way. */
#pragma once

#include "p256.h"

typedef struct {
    p256_coordinates coordinates;
    bool blind_scalar, blind_point, randomize_point;
} p256_switches;

extern p256_switches p256_settings;
extern const p256_random *call_random;

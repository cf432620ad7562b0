/* Coron's three randomisations. Each takes its random numbers from `call_random`. */
#pragma once

#include "settings.h"

/* scalar = key + r * n, which gives the same point, as n is the group's order. */
void blind_scalar(uint32_t scalar[SCALAR_WORDS], const field key);

/* A secret point R, and [key] R. */
typedef struct {
    point mask, masked;
} point_pair;

extern point_pair stored_pair;

/* Makes the stored pair, at the cost of two scalar multiplications. */
void make_stored_pair(const field key);

/* Multiplies the stored pair by a random number, and adds the new R to p. It leaves Z
 * = 1. */
void blind_point(point *p);

/* Takes the new [key] R from the projective point p. */
void unblind_point(point *p);

/* The same point in random coordinates, if that protection is on. */
void randomize_if_asked(point *p);

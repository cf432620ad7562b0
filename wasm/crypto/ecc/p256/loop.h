/* The state that the three loops work on, and the steps that they share. */
#pragma once

#include "blinding.h"
#include "settings.h"

/* The key or its blinded form, in little-endian words, and its greatest length. */
extern uint32_t working_scalar[SCALAR_WORDS];
extern unsigned scalar_bit_count;

/* How many bits the loop has dealt with. */
extern unsigned bits_done;

extern point base_point, running_point;

/* Each sets running_point to [working_scalar] base_point. */
void double_and_add_loop(void);
void always_add_loop(void);
void uniform_loop(void);

/* All that comes before and after a loop. */
void p256_multiply(void (*loop)(void), const uint8_t input[POINT_BYTES],
                   uint8_t output[POINT_BYTES], const p256_random *random);

/* Passes over the leading zeros and the first 1, for which it sets running_point to
 * base_point. Returns the index of the next bit. Its time shows the scalar's length. */
int start_at_top_bit(void);

/* Reads `working_scalar` afresh, so a fault there counts until the bit is used. */
uint32_t scalar_bit(int index);

/* Tells the counter that a bit has been dealt with, unless `done` is 0. */
void count_bit(int index, uint32_t bit, uint32_t done);

/* False if an alarm ends the loop. To carry on, it puts in the spare scalar. */
bool may_go_on(void);

/* In the coordinates that are in use. */
void point_double(point *p);
void point_add(point *sum, const point *p, const point *q);

/* Raises the alarm if this step is one to check, and p is off the curve. */
void verify_if_due(const point *p);

/* In affine coordinates, brings p back to Z = 1, and then randomises it if asked. */
void normalize_if_affine(point *p);

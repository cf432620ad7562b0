/* The state and the stages that the two variants share. */
#pragma once

#include <stdbool.h>

#include "field.h"
#include "firmware.h"
#include "x448.h"

/* In the STM32F407's core-coupled RAM, which no other bus master can reach. */
#if defined(__arm__)
#define CCM __attribute__((section(".ccm")))
#else
#define CCM
#endif

/* The curve is y^2 = x^3 + A x^2 + x. */
enum { CURVE_A = 156326, A24 = (CURVE_A - 2) / 4 };

enum { SCALAR_LIMBS = (MOST_STEPS + 31) / 32 };

/* Stands for x / z. (1, 0) is the point at infinity. */
typedef struct {
    element x, z;
} point;

extern struct x448_options {
    uint32_t randomize_point, blind_bits, flow_counter, masked_swap, refuse_low_order;
} options;

/* P; [m]P for the bits m read so far; and the point that differs from that by P. */
extern point base_point, accumulator, neighbour;

/* The key, clamped and perhaps blinded. */
extern uint32_t working_scalar[SCALAR_LIMBS];

/* The loop's index, and the flow counter. Volatile, so that they really are two. */
extern volatile uint32_t bits_left, steps_done;

static inline uint32_t scalar_bit(uint32_t index) {
    return working_scalar[index / 32] >> index % 32 & 1;
}

/* Sets all the state for the first step, with the accumulator at infinity. False if the
 * input is refused. */
bool x448_begin(const uint8_t key[X448_BYTES], const uint8_t input[X448_BYTES],
                const x448_random *random);

/* Writes the accumulator's x-coordinate; or zeros, after an alarm. */
void x448_finish(uint8_t output[X448_BYTES]);

/* Adds a random multiple of the order of base_point's group to working_scalar. */
void blind_scalar(const uint32_t *blind, uint32_t on_twist);
uint32_t is_on_twist(const element x);
void randomize_point(const uint8_t lambda[X448_BYTES]);

/* Each exchanges p and q if `bit` is 1, and leaves them if it is 0. */
void leaky_swap(point *p, point *q, uint32_t bit);
void masked_swap(point *p, point *q, uint32_t bit, uint32_t random);

static inline void swap_if(uint32_t bit, point *p, point *q, const x448_random *random,
                           uint32_t turn) {
    if (options.masked_swap) masked_swap(p, q, bit, random->swaps[turn]);
    else leaky_swap(p, q, bit);
}

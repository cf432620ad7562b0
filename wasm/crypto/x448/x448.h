/* X448 (RFC 7748): the x-coordinate of [key]P, from that of P.
 *
 * Both variants give the same output under all options, in a time that depends on
 * neither key nor input, unless the input is refused. The key is clamped here. Any 56
 * bytes are an input. */
#pragma once

#include <stdint.h>

enum { X448_BYTES = 56, MOST_BLIND_BITS = 256, MOST_STEPS = 449 + MOST_BLIND_BITS };

/* Sets the options for all later calls, and must come before the first.
 *
 * randomize_point  hold P as (lambda x, lambda), so that no value can be predicted
 * blind_bits       0, or the length of r in key + r * order: a multiple of 32
 * flow_counter     count the steps; if the count is wrong, give zeros and an alarm
 * masked_swap      swap without a mask of all zeros or all ones
 * refuse_low_order give zeros and an alarm for x = 0, 1 or -1, before the key is read
 * assembly         use field-m4.S, where the core can run it */
void x448_configure(uint32_t randomize_point, uint32_t blind_bits,
                    uint32_t flow_counter, uint32_t masked_swap,
                    uint32_t refuse_low_order, uint32_t assembly);

/* Drawn afresh for each call. Only the members that the options need are read. */
typedef struct {
    uint8_t lambda[X448_BYTES];
    uint32_t blind[MOST_BLIND_BITS / 32];
    uint32_t swaps[MOST_STEPS + 1];
} x448_random;

/* Not 0 if the latest call noticed a fault, or refused its input. */
extern uint32_t alarm_raised;

/* The Montgomery ladder: one doubling and one addition for each bit. Both count. */
void x448_ladder(const uint8_t key[X448_BYTES], const uint8_t input[X448_BYTES],
                 uint8_t output[X448_BYTES], const x448_random *random);

/* Double-and-always-add: for a zero bit the addition is a dummy, and so a fault in it
 * does no harm. It is wrong for a few keys just above a multiple of the prime order of
 * the curve or its twist, where it comes to add P to P. */
void x448_always_add(const uint8_t key[X448_BYTES], const uint8_t input[X448_BYTES],
                     uint8_t output[X448_BYTES], const x448_random *random);

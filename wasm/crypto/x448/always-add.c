/* Double-and-always-add on x-coordinates alone.
 *
 * Without y, two points can be added only if their difference is known. So beside the
 * accumulator Q it keeps the neighbour Q - P. */
#include "stages.h"

/* 2Q + P, whether or not it is wanted. */
CCM point candidate;

static void add_points(point *sum, const point *p, const point *q,
                       const point *difference) {
    element a, b, c, d;
    field.add_subtract(a, b, p->x, p->z);
    field.add_subtract(c, d, q->x, q->z);
    field.multiply(d, d, a);
    field.multiply(c, c, b);
    field.add_subtract(a, b, d, c);
    field.square(a, a);
    field.square(b, b);
    field.multiply(sum->x, a, difference->z);
    field.multiply(sum->z, b, difference->x);
}

/* (Q, Q - P) becomes (2Q, 2Q - P). */
STAGE static void double_accumulator(void) {
    add_points(&neighbour, &accumulator, &neighbour, &base_point);
    element a, b;
    field.add_subtract(a, b, accumulator.x, accumulator.z);
    field.square(a, a);
    field.square(b, b);
    field.multiply(accumulator.x, a, b);
    field.subtract(b, a, b);
    field.add_multiple(a, a, b, A24);
    field.multiply(accumulator.z, b, a);
}

/* A deliberate weakness: for a zero bit this is a dummy. If a fault here leaves the
 * output right, the bit was 0. */
STAGE static void add_base_point(void) {
    add_points(&candidate, &accumulator, &base_point, &neighbour);
}

STAGE static void always_add_step(void) {
    double_accumulator();
    add_base_point();
}

STAGE static void always_add_loop(const x448_random *random) {
    while (bits_left != 0) {
        uint32_t index = --bits_left, bit = scalar_bit(index);
        always_add_step();
        /* For a one, (2Q, 2Q - P) becomes (2Q + P, 2Q). */
        swap_if(bit, &accumulator, &neighbour, random, index);
        swap_if(bit, &accumulator, &candidate, random, index);
        if (options.flow_counter) steps_done++;
    }
}

ENTRY void x448_always_add(const uint8_t key[X448_BYTES],
                           const uint8_t input[X448_BYTES], uint8_t output[X448_BYTES],
                           const x448_random *random) {
    if (x448_begin(key, input, random)) always_add_loop(random);
    x448_finish(output);
}

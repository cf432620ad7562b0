/* The Montgomery ladder, with the names of RFC 7748, section 5. */
#include "stages.h"

/* (p2, p3) becomes (2 p2, p2 + p3), where p1 is their difference. */
ENTRY STAGE void ladder_step(point *p2, point *p3, const point *p1) {
    element a, b, c, d;
    field.add_subtract(a, b, p2->x, p2->z); /* A, B */
    field.add_subtract(c, d, p3->x, p3->z); /* C, D */
    field.multiply(d, d, a);                /* DA */
    field.multiply(c, c, b);                /* CB */
    field.add_subtract(p3->x, p3->z, d, c);
    field.square(p3->x, p3->x); /* x3 = (DA + CB)^2 */
    field.square(p3->z, p3->z);
    field.multiply(p3->z, p3->z, p1->x); /* z3 = x1 (DA - CB)^2 */
    if (options.randomize_point) field.multiply(p3->x, p3->x, p1->z);

    field.square(a, a);          /* AA */
    field.square(b, b);          /* BB */
    field.multiply(p2->x, a, b); /* x2 = AA BB */
    field.subtract(b, a, b);     /* E */
    field.add_multiple(a, a, b, A24);
    field.multiply(p2->z, b, a); /* z2 = E (AA + a24 E) */
}

/* The points stay swapped from one step to the next, so each swap is by the XOR of two
 * neighbouring bits. */
STAGE static void ladder_loop(const x448_random *random) {
    uint32_t swapped = 0;
    while (bits_left != 0) {
        uint32_t index = --bits_left, bit = scalar_bit(index);
        swap_if(bit ^ swapped, &accumulator, &neighbour, random, index + 1);
        swapped = bit;
        ladder_step(&accumulator, &neighbour, &base_point);
        if (options.flow_counter) steps_done++;
    }
    swap_if(swapped, &accumulator, &neighbour, random, 0);
}

ENTRY void x448_ladder(const uint8_t key[X448_BYTES], const uint8_t input[X448_BYTES],
                       uint8_t output[X448_BYTES], const x448_random *random) {
    if (x448_begin(key, input, random)) ladder_loop(random);
    x448_finish(output);
}

#include "stages.h"

enum { POINT_WORDS = 2 * LIMBS };

void swap_points(uint32_t *a, uint32_t *b, uint32_t bit,
                 uint32_t random);

STAGE void swap_bits(uint32_t *a, uint32_t *b, uint32_t mask) {
    for (int i = 0; i < POINT_WORDS; i++) {
        uint32_t old_a = a[i], old_b = b[i];
        uint32_t change = (old_a ^ old_b) & mask;
        a[i] = old_a ^ change;
        b[i] = old_b ^ change;
    }
}

STAGE void masked_swap(point *p, point *q, uint32_t bit,
                       uint32_t random) {
    swap_points((uint32_t *)p, (uint32_t *)q, bit, random);
}

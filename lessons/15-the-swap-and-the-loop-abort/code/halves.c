#include <stdint.h>

/* Given. In each of the 28 words of two points, it exchanges the bits
 * that are set in `mask`, and leaves the others. */
void swap_bits(uint32_t a[28], uint32_t b[28], uint32_t mask);

/* Exchanges the points if `bit` is 1, and leaves them if it is 0.
 * `random` is a fresh random word, in case you want one. */
void swap_points(uint32_t a[28], uint32_t b[28], uint32_t bit,
                 uint32_t random) {
    swap_bits(a, b, -bit);
}

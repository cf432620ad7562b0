#include <stdint.h>

/* Exchanges two numbers of eight words if `bit` is 1.
 * Leaves them as they are if it is 0. */
void swap_if(uint32_t a[8], uint32_t b[8], uint32_t bit) {
    if (bit == 0) return;
    for (int i = 0; i < 8; i++) {
        uint32_t old_a = a[i];
        a[i] = b[i];
        b[i] = old_a;
    }
}

#include <stdint.h>

/* Exchanges two numbers of eight words if `bit` is 1.
 * Leaves them as they are if it is 0. */
void swap_if(uint32_t a[8], uint32_t b[8], uint32_t bit) {
    uint32_t mask = -bit; /* 32 ones, or 32 zeros */
    for (int i = 0; i < 8; i++) {
        uint32_t change = (a[i] ^ b[i]) & mask;
        a[i] ^= change;
        b[i] ^= change;
    }
}

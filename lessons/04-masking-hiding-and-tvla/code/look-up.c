#include <stdint.h>

extern const uint8_t sbox[256];

/* Each byte of the state holds x ^ in, for a secret x of its own.
 * Replace it with sbox[x] ^ out. */
void masked_look_up(uint8_t state[16], uint8_t in, uint8_t out) {
    for (int i = 0; i < 16; i++) {
        uint8_t x = state[i] ^ in;
        state[i] = sbox[x] ^ out;
    }
}

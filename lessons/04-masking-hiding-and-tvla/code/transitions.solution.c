#include <stdint.h>

extern const uint8_t sbox[256];

static uint8_t tables[16][256];

/* Byte i of the state holds x ^ in[i], for a secret x of its own.
 * Replace it with sbox[x] ^ out[i]. */
void masked_look_up(uint8_t state[16], const uint8_t in[16],
                    const uint8_t out[16]) {
    /* First, nothing but masks. */
    for (int i = 0; i < 16; i++) {
        for (int value = 0; value < 256; value++) {
            tables[i][value ^ in[i]] = sbox[value] ^ out[i];
        }
    }

    /* Then, nothing but masked bytes. */
    for (int i = 0; i < 16; i++) {
        state[i] = tables[i][state[i]];
    }
}

#include <stdint.h>

extern const uint8_t sbox[256];

static uint8_t table[256];

/* Byte i of the state holds x ^ in[i], for a secret x of its own.
 * Replace it with sbox[x] ^ out[i]. */
void masked_look_up(uint8_t state[16], const uint8_t in[16],
                    const uint8_t out[16]) {
    uint8_t to_shared[16], from_shared[16];
    for (int i = 0; i < 16; i++) {
        to_shared[i] = in[i] ^ in[0];
        from_shared[i] = out[0] ^ out[i];
    }
    for (int value = 0; value < 256; value++) {
        table[value ^ in[0]] = sbox[value] ^ out[0];
    }

    /* Give all bytes the first one's masks: then one table will do. */
    for (int i = 0; i < 16; i++)
        state[i] ^= to_shared[i];
    for (int i = 0; i < 16; i++)
        state[i] = table[state[i]];
    for (int i = 0; i < 16; i++)
        state[i] ^= from_shared[i];
}

/* AES as far as its first S-box, with a pair of masks for each byte. */
#include "steps.h"

void masked_look_up(uint8_t state[16], const uint8_t in[16],
                    const uint8_t out[16]);

STAGE void xor_blocks(uint8_t *sum, const uint8_t *a,
                      const uint8_t *b) {
    for (int i = 0; i < 16; i++)
        sum[i] = a[i] ^ b[i];
}

uint8_t zeros[16];

ENTRY void aes_masked_per_byte_encrypt(const aes_schedule *schedule,
                                       const uint8_t input[16],
                                       uint8_t state[16],
                                       const aes_byte_masks *masks) {
    xor_blocks(state, input, masks->sbox_in);
    xor_blocks(state, state, schedule->round_keys[0]);
    /* The same code, on zeros, clears each register that held a byte.
     */
    xor_blocks(zeros, zeros, zeros);
    masked_look_up(state, masks->sbox_in, masks->sbox_out);
    xor_blocks(state, state, masks->sbox_out);
}

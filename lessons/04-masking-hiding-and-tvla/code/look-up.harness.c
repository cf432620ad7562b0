/* AES as far as its first S-box, with one pair of masks for all bytes.
 */
#include "steps.h"

void masked_look_up(uint8_t state[16], uint8_t in, uint8_t out);

/* A function of its own, or a bare byte could stay in a register that
 * the look-up saves and restores. */
STAGE static void mask_input(uint8_t state[16], const uint8_t input[16],
                             uint8_t mask) {
    for (int i = 0; i < 16; i++)
        state[i] = input[i] ^ mask;
}

ENTRY void aes_masked_encrypt(const aes_schedule *schedule,
                              const uint8_t input[16],
                              uint8_t state[16],
                              const aes_masks *masks) {
    mask_input(state, input, masks->sbox_in);
    add_round_key(state, schedule->round_keys[0]);
    masked_look_up(state, masks->sbox_in, masks->sbox_out);
    for (int i = 0; i < 16; i++)
        state[i] ^= masks->sbox_out;
}

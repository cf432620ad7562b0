/* AES with hiding in time: before each step it waits for a random while. Nothing is
 * masked, and the steps keep their order and their look, so alignment undoes it. */
#include "steps.h"

enum { LONGEST_WAIT = 15 };

STAGE static void wait(uint8_t random) {
    for (unsigned turns = random & LONGEST_WAIT; turns > 0; turns--)
        __asm__ volatile("");
}

STAGE static void delayed_round(uint8_t *state, const uint8_t *round_key,
                                const uint8_t waits[AES_WAITS]) {
    wait(waits[0]);
    add_round_key(state, round_key);
    wait(waits[1]);
    sub_bytes(state, sbox);
    wait(waits[2]);
    shift_rows(state);
    wait(waits[3]);
    mix_columns(state, 4);
}

STAGE static void delayed_last_round(uint8_t *state, const aes_schedule *schedule,
                                     const uint8_t waits[AES_WAITS]) {
    wait(waits[0]);
    add_round_key(state, schedule->round_keys[AES_ROUNDS - 1]);
    wait(waits[1]);
    sub_bytes(state, sbox);
    wait(waits[2]);
    shift_rows(state);
    wait(waits[3]);
    add_round_key(state, schedule->round_keys[AES_ROUNDS]);
}

STAGE static void delayed_rounds(uint8_t *state, const aes_schedule *schedule,
                                 const aes_delays *random) {
    for (int round = 0; round < AES_ROUNDS - 1; round++) {
        delayed_round(state, schedule->round_keys[round], random->waits[round]);
    }
    delayed_last_round(state, schedule, random->waits[AES_ROUNDS - 1]);
}

ENTRY void aes_delayed_encrypt(const aes_schedule *schedule,
                               const uint8_t input[AES_BLOCK],
                               uint8_t output[AES_BLOCK], const aes_delays *random) {
    copy_block(output, input);
    delayed_rounds(output, schedule, random);
}

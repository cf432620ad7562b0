/* A lecturer's firmware that is no AES, with some entries that would make poor tasks. */
#include <stdint.h>

static volatile uint8_t latch;

void whiten(const uint8_t *key, const uint8_t *input, uint8_t *output) {
    for (int i = 0; i < 8; i++) output[i] = (key[i] ^ input[i]) * 5 + 1;
}

void check_pin(const uint8_t *pin, const uint8_t *typed, uint8_t *is_right) {
    uint8_t differences = 0;
    for (int i = 0; i < 8; i++) {
        latch = typed[i] ^ pin[i];
        differences |= latch;
    }
    *is_right = differences == 0;
}

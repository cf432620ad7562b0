#include "firmware.h"

/* STAGE keeps this a function of its own, so that calls of it show. */
STAGE static int matches(const uint8_t *secret, const uint8_t *typed) {
    uint32_t differences = 0;
    for (int i = 0; i < 16; i++) {
        uint32_t n = (secret[i / 2] >> (4 - i % 2 * 4)) & 15;
        differences |= typed[i] ^ ('0' + n + 39 * ((n + 6) >> 4));
    }
    return differences == 0;
}

void check_licence(const uint8_t *secret, const uint8_t *typed,
                   volatile uint8_t *accepted) {
    *accepted = 0;
    if (!matches(secret, typed)) return;
    if (!matches(secret, typed)) return; /* in case of a fault */
    *accepted = 1;
}

#include "sealed.h"

/* 9 - nibble borrows just when the digit is a letter. */
static char digit(uint32_t nibble) {
    uint32_t is_letter = sealed(sealed(9 - nibble) >> 31);
    return '0' + nibble + 39 * is_letter;
}

void to_hex(const uint8_t key[16], char text[32]) {
    for (int i = 0; i < 16; i++) {
        text[2 * i] = digit(key[i] >> 4);
        text[2 * i + 1] = digit(key[i] & 15);
    }
}

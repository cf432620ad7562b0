#include <stdint.h>

/* 9 - nibble borrows just when the digit is a letter. If the optimiser sees that, it
 * makes a comparison of it, and so a branch. */
static char digit(uint32_t nibble) {
    uint32_t difference = 9 - nibble;
    __asm__("" : "+r"(difference));
    return '0' + nibble + 39 * (difference >> 31);
}

void to_hex(const uint8_t key[16], char text[32]) {
    for (int i = 0; i < 16; i++) {
        text[2 * i] = digit(key[i] >> 4);
        text[2 * i + 1] = digit(key[i] & 15);
    }
}

#include <stdint.h>

/* The M0 has no conditional instructions, so this is a branch. */
static char digit(uint8_t nibble) {
    return nibble < 10 ? '0' + nibble : 'a' + nibble - 10;
}

void to_hex(const uint8_t key[16], char text[32]) {
    for (int i = 0; i < 16; i++) {
        text[2 * i] = digit(key[i] >> 4);
        text[2 * i + 1] = digit(key[i] & 15);
    }
}

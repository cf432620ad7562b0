#include "sealed.h"

static char digit(uint8_t nibble) {
    return "0123456789abcdef"[nibble];
}

/* Writes the key as 32 lower-case hex digits, with no zero at the end.
 * Both arrays start at a multiple of four. */
void to_hex(const uint8_t key[16], char text[32]) {
    for (int i = 0; i < 16; i++) {
        text[2 * i] = digit(key[i] >> 4);
        text[2 * i + 1] = digit(key[i] & 15);
    }
}

#include <stdint.h>

/* A word holds four nibbles, one to a byte. Adding 6 carries into bit 4 for a letter. */
void to_hex(const uint8_t key[16], char text[32]) {
    uint32_t *words = (uint32_t *)text;
    for (int i = 0; i < 8; i++) {
        uint32_t pair = key[2 * i] | key[2 * i + 1] << 16;
        uint32_t nibbles = (pair >> 4 | pair << 8) & 0x0f0f0f0f;
        uint32_t letters = (nibbles + 0x06060606) >> 4 & 0x01010101;
        words[i] = nibbles + 0x30303030 + 39 * letters;
    }
}

/* AES-128 as an application might have it: its key is a global, its S-box is worked out at start-up,
 * and nothing in it knows of LeakLab. */
#include <stdint.h>

static uint8_t sbox[256], round_keys[176];
uint8_t first_constant = 1; /* in .data, so that must be loaded */

static uint8_t twice(uint8_t x) { return (x << 1) ^ (0x1b * (x >> 7)); }

static uint8_t multiply(uint8_t a, uint8_t b) {
    uint8_t product = 0;
    for (int bit = 0; bit < 8; bit++, a = twice(a)) product ^= a * (b >> bit & 1);
    return product;
}

void set_key(const uint8_t *key) {
    uint8_t power = 1, inverse = 1;
    do {
        power = multiply(power, 3);
        inverse = multiply(inverse, 0xf6);
        unsigned spread = inverse * 1U ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        sbox[power] = spread ^ spread >> 8 ^ 0x63;
    } while (power != 1);
    sbox[0] = 0x63;

    uint8_t constant = first_constant;
    for (int i = 0; i < 176; i++) {
        if (i < 16) round_keys[i] = key[i];
        else if (i % 16 >= 4) round_keys[i] = round_keys[i - 16] ^ round_keys[i - 4];
        else round_keys[i] = round_keys[i - 16] ^ sbox[round_keys[i - i % 4 - 4 + (i + 1) % 4]];
        if (i < 16 || i % 16 != 0) continue;
        round_keys[i] ^= constant;
        constant = twice(constant);
    }
}

void encrypt(uint8_t *block) {
    for (int round = 0; round < 10; round++) {
        uint8_t shifted[16];
        for (int i = 0; i < 16; i++) block[i] = sbox[block[i] ^ round_keys[16 * round + i]];
        for (int i = 0; i < 16; i++) shifted[i] = block[5 * i % 16];
        for (int i = 0; i < 16; i++) {
            const uint8_t *column = shifted + i / 4 * 4;
            uint8_t mixed = multiply(column[i % 4], 2) ^ multiply(column[(i + 1) % 4], 3) ^
                            column[(i + 2) % 4] ^ column[(i + 3) % 4];
            block[i] = round < 9 ? mixed : shifted[i] ^ round_keys[160 + i];
        }
    }
}

/* For a build with the floating-point unit. */
int scaled(int value) { return (int)((float)value * 2.5F); }

int main(void) {
    static uint8_t block[16];
    set_key(block);
    for (;;) encrypt(block);
}

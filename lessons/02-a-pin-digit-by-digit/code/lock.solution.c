#include <stdint.h>

/* Gives 1 if all eight digits are the same, and 0 if not. */
int pins_match(const uint8_t pin[8], const uint8_t typed[8]) {
    uint8_t differences = 0;
    for (int i = 0; i < 8; i++) {
        differences |= typed[i] ^ pin[i];
    }
    return differences == 0;
}

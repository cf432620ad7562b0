#include <stdint.h>

void check_tag(const uint8_t right[16], const uint8_t given[16], uint8_t *is_valid) {
    uint32_t differences = 0;
    for (int i = 0; i < 16; i++) differences |= right[i] ^ given[i];
    __asm__("" : "+r"(differences));
    *is_valid = (differences - 1) >> 31;
}

#include "licence.h"

uint32_t hex_digit(uint32_t n);

ENTRY int licence_arithmetic(const uint8_t *secret,
                             const uint8_t *typed,
                             volatile uint8_t *accepted) {
    unsigned differences = 0;
    for (unsigned i = 0; i < CODE_LENGTH; i++)
        differences |=
            typed[i] ^ (uint8_t)hex_digit(nibble_of(secret, i));
    return *accepted = is_zero(differences);
}

/* It only computes, and never chooses. */
#include "licence.h"

STAGE static int matches_arithmetic(const uint8_t *secret, const uint8_t *typed) {
    unsigned differences = 0;
    for (unsigned i = 0; i < CODE_LENGTH; i++) {
        unsigned nibble = nibble_of(secret, i);
        unsigned expected = digit_of(nibble);
        differences |= typed[i] ^ expected;
    }
    return is_zero(differences);
}

ENTRY int licence_arithmetic(const uint8_t *secret, const uint8_t *typed,
                             volatile uint8_t *accepted) {
    return *accepted = matches_arithmetic(secret, typed);
}

/* It has no table, and no `if` either. */
#include "licence.h"

STAGE static int matches_ternary(const uint8_t *secret, const uint8_t *typed) {
    unsigned differences = 0;
    for (unsigned i = 0; i < CODE_LENGTH; i++) {
        unsigned nibble = nibble_of(secret, i);
        unsigned expected = nibble < 10 ? '0' + nibble : 'a' - 10 + nibble;
        differences |= typed[i] ^ expected;
    }
    return is_zero(differences);
}

ENTRY int licence_ternary(const uint8_t *secret, const uint8_t *typed,
                          volatile uint8_t *accepted) {
    return *accepted = matches_ternary(secret, typed);
}

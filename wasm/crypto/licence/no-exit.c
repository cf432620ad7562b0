/* It always looks at every digit. */
#include "licence.h"

static const uint8_t DIGITS[] = "0123456789abcdef";

STAGE static int matches_no_exit(const uint8_t *secret, const uint8_t *typed) {
    unsigned differences = 0;
    for (unsigned i = 0; i < CODE_LENGTH; i++) {
        unsigned nibble = nibble_of(secret, i);
        unsigned expected = DIGITS[nibble];
        differences |= typed[i] ^ expected;
    }
    return is_zero(differences);
}

ENTRY int licence_no_exit(const uint8_t *secret, const uint8_t *typed,
                          volatile uint8_t *accepted) {
    return *accepted = matches_no_exit(secret, typed);
}

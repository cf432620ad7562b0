/* The first draft: short, correct, and leaky. */
#include "licence.h"

static const uint8_t DIGITS[] = "0123456789abcdef";

STAGE static int matches_draft(const uint8_t *secret, const uint8_t *typed) {
    for (unsigned i = 0; i < CODE_LENGTH; i++) {
        unsigned nibble = nibble_of(secret, i);
        unsigned expected = DIGITS[nibble];
        if (typed[i] != expected) return 0;
    }
    return 1;
}

ENTRY int licence_draft(const uint8_t *secret, const uint8_t *typed,
                        volatile uint8_t *accepted) {
    return *accepted = matches_draft(secret, typed);
}

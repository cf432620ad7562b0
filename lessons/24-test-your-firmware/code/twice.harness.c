#include "licence.h"

void check_licence(const uint8_t *secret, const uint8_t *typed,
                   volatile uint8_t *accepted);

ENTRY int licence_arithmetic(const uint8_t *secret,
                             const uint8_t *typed,
                             volatile uint8_t *accepted) {
    check_licence(secret, typed, accepted);
    return *accepted;
}

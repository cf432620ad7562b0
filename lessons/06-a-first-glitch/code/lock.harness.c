#include "firmware.h"

enum { SAME = 0x5a, DIFFERENT = 0xa5 };

void check_pin(const uint8_t pin[8], const uint8_t typed[8],
               volatile uint8_t *accepted);

/* It is not in the lock's file, so the optimiser cannot merge two
 * calls. */
int compare(const uint8_t pin[8], const uint8_t typed[8]) {
    uint8_t differences = 0;
    for (int i = 0; i < 8; i++)
        differences |= typed[i] ^ pin[i];
    return differences == 0 ? SAME : DIFFERENT;
}

ENTRY void pin_check_constant_time(const uint8_t pin[8],
                                   const uint8_t typed[8],
                                   uint8_t *accepted) {
    check_pin(pin, typed, accepted);
}

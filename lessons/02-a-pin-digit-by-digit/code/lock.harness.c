#include "firmware.h"

int pins_match(const uint8_t pin[8], const uint8_t typed[8]);

ENTRY void pin_check_early_exit(const uint8_t pin[8],
                                const uint8_t typed[8],
                                uint8_t *accepted) {
    *accepted = pins_match(pin, typed);
}

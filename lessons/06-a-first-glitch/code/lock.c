#include <stdint.h>

enum { SAME = 0x5a, DIFFERENT = 0xa5 };

/* Given. Compares all eight digits, and gives SAME or DIFFERENT.
 * One skip inside it can make it give the wrong one. */
int compare(const uint8_t pin[8], const uint8_t typed[8]);

/* The lock opens if this leaves a 1 in `accepted`. */
void check_pin(const uint8_t pin[8], const uint8_t typed[8],
               volatile uint8_t *accepted) {
    *accepted = 1;
    if (compare(pin, typed) != SAME) *accepted = 0;
}

#include <stdint.h>

/* Sets *is_valid to 1 if the two tags are the same, and to 0 if not. */
void check_tag(const uint8_t right[16], const uint8_t given[16], uint8_t *is_valid) {
    *is_valid = 0;
    for (int i = 0; i < 16; i++) {
        if (right[i] != given[i]) return;
    }
    *is_valid = 1;
}

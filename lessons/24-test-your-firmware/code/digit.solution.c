#include <stdint.h>

/* The hex digit for a secret n, from 0 to 15. */
uint32_t hex_digit(uint32_t n) {
    uint32_t is_letter = (n + 6) >> 4; /* the carry into bit 4 */
    uint32_t mask = -is_letter;        /* 32 ones, or 32 zeros */
    return '0' + n + (mask & 39);
}

/* A branch and a look-up on secrets, in one loop; and a twin with neither. */
#include <stdint.h>

static const uint8_t table[16] = {12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2};
static volatile uint8_t steps[8];

/* Longer than the rest of the loop, and it walks through memory. */
static inline void extra_work(void) {
    for (int i = 0; i < 8; i++) steps[i]++;
}

void planted(const uint8_t *key, const uint8_t *input, uint8_t *out) {
    for (int i = 0; i < 8; i++) {
        if (key[i] & 1) extra_work();             /* a secret branch */
        out[i] = table[(key[i] ^ input[i]) & 15]; /* a secret look-up */
    }
}

void clean(const uint8_t *key, const uint8_t *input, uint8_t *out) {
    for (int i = 0; i < 8; i++) {
        extra_work();
        out[i] = table[i] ^ key[i] ^ input[i];
    }
}

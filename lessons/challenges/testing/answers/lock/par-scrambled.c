#include "lock.h"

/* A permutation that spreads each bit over the word. Two results are equal only if the
 * arguments are, and otherwise differ in a way that hides how the arguments did. */
static inline uint32_t scrambled(uint32_t word) {
    word = (word ^ word >> 16) * 0x9e3779b1;
    word = (word ^ word >> 15) * 0x9e3779b1;
    word = (word ^ word >> 16) * 0x9e3779b1;
    return sealed(word ^ word >> 15);
}

/* OPEN for the right code, and 0 for any other. */
__attribute__((noinline)) static uint32_t compare(void) {
    uint32_t is_right = scrambled(sealed(code.a ^ typed)) == scrambled(code.b);
    leaklab_declassify(&is_right, sizeof is_right);
    return is_right * OPEN;
}

void check(void) {
    if (compare() != OPEN) return;
    verdict = compare();
}

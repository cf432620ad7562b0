#include "lock.h"

/* Folds the bits that agree into one, with an AND of shares at each step. */
__attribute__((noinline)) static uint32_t is_right(void) {
    Shared same = {sealed(~(code.a ^ typed)), code.b};
    uint32_t spare = fresh[0];
    for (int count = 16; count > 0; count /= 2) {
        uint32_t turned_a = same.a >> count | same.a << (32 - count);
        uint32_t turned_b = same.b >> count | same.b << (32 - count);
        uint32_t sum = sealed(spare ^ (same.a & turned_a));
        sum = sealed(sum ^ (same.a & turned_b));
        sum = sealed(sum ^ (same.b & turned_a));
        sum = sealed(sum ^ (same.b & turned_b));
        uint32_t next = same.b;
        same = (Shared){sum, spare};
        spare = next;
    }
    uint32_t all = same.a ^ same.b;
    leaklab_declassify(&all, sizeof all);
    return all & OPEN;
}

void check(void) {
    if (is_right() != OPEN) return;
    verdict = is_right();
}

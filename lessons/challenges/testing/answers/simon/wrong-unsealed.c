#include "round.h"

/* Right on paper. The optimiser turns (a1 & a8) ^ (a1 & b8) into a1 & (a8 ^ b8). */
void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh) {
    uint32_t a1 = rotate(x->a, 1), a8 = rotate(x->a, 8);
    uint32_t b1 = rotate(x->b, 1), b8 = rotate(x->b, 8);
    uint32_t sum = fresh ^ (a1 & a8) ^ (a1 & b8) ^ (b1 & a8) ^ (b1 & b8);
    y->a ^= sum ^ rotate(x->a, 2) ^ key->a;
    y->b ^= fresh ^ rotate(x->b, 2) ^ key->b;
}

#include "round.h"

/* The four products of shares, each added under the fresh mask (Ishai, Sahai and Wagner). */
void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh) {
    uint32_t a1 = sealed(rotate(x->a, 1)), a8 = sealed(rotate(x->a, 8));
    uint32_t b1 = sealed(rotate(x->b, 1)), b8 = sealed(rotate(x->b, 8));
    uint32_t sum = sealed(fresh ^ (a1 & a8));
    sum = sealed(sum ^ (a1 & b8));
    sum = sealed(sum ^ (b1 & a8));
    sum = sealed(sum ^ (b1 & b8));
    y->a ^= sum ^ rotate(x->a, 2) ^ key->a;
    y->b ^= fresh ^ rotate(x->b, 2) ^ key->b;
}

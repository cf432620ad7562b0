#include "round.h"

/* It needs no fresh mask, since the mask of y covers each product as it is added. */
void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh) {
    uint32_t a = x->a, b = x->b;
    uint32_t left = sealed(y->a ^ key->a), right = sealed(y->b ^ key->b);
    left = sealed(left ^ rotate(a & rotate(a, 7), 1));
    left = sealed(left ^ rotate(a & rotate(b, 7), 1));
    right = sealed(right ^ rotate(b & rotate(a, 7), 1));
    right = sealed(right ^ rotate(b & rotate(b, 7), 1));
    y->a = left ^ rotate(a, 2);
    y->b = right ^ rotate(b, 2);
}

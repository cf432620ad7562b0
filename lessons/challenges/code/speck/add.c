#include "add.h"

/* x = x + y, modulo 2^32. */
void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2]) {
    uint32_t sum = (x->a ^ x->b) + (y->a ^ y->b);
    x->a = sum ^ fresh[0];
    x->b = fresh[0];
}

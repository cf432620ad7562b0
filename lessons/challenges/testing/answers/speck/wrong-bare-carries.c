#include "add.h"

/* The words and their sum stay in shares, but the carries do not. */
void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2]) {
    Shared sum = {sealed(x->a ^ y->a), sealed(x->b ^ y->b)};
    uint32_t both = sealed(fresh[0] ^ (x->a & y->a));
    both = sealed(both ^ (x->a & y->b));
    both = sealed(both ^ (x->b & y->a));
    both = sealed(both ^ (x->b & y->b));
    uint32_t carries = 0;
    for (int bit = 1; bit < 32; bit++) {
        uint32_t next = sealed(both ^ (carries & sum.a));
        carries = (sealed(next ^ (carries & sum.b)) ^ fresh[0]) << 1;
    }
    x->a = sum.a ^ carries;
    x->b = sum.b;
}

#include "add.h"

/* Adds x & y to the word that `sum` shares. One share of that takes all four products. */
static inline uint32_t add_product(uint32_t sum, Shared x, Shared y) {
    sum = sealed(sum ^ (x.a & y.a));
    sum = sealed(sum ^ (x.a & y.b));
    sum = sealed(sum ^ (x.b & y.a));
    return sealed(sum ^ (x.b & y.b));
}

static inline Shared shifted(Shared x, int count) {
    return (Shared){x.a << count, x.b << count};
}

/* A Kogge-Stone adder: each of five steps doubles how far a carry is followed. */
void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2]) {
    Shared sum = {sealed(x->a ^ y->a), sealed(x->b ^ y->b)};
    Shared generates = {add_product(fresh[0], *x, *y), fresh[0]};
    Shared passes = sum;
    uint32_t spare = fresh[1];
#pragma clang loop unroll(full)
    for (int count = 1; count < 32; count *= 2) {
        generates.a = add_product(generates.a, passes, shifted(generates, count));
        if (count == 16) break;
        Shared next = {add_product(spare, passes, shifted(passes, count)), spare};
        spare = passes.b;
        passes = next;
    }
    x->a = sum.a ^ generates.a << 1;
    x->b = sum.b ^ generates.b << 1;
}

#include "add.h"

/* Goubin's conversions. From x ^ mask, this gives x - mask. */
static uint32_t to_arithmetic(uint32_t masked, uint32_t mask, uint32_t fresh) {
    uint32_t first = sealed(sealed(sealed(masked ^ fresh) - fresh) ^ masked);
    uint32_t other = sealed(fresh ^ mask);
    return sealed(sealed(sealed(masked ^ other) - other) ^ first);
}

/* From x - mask, this gives x ^ mask. The carries move up one bit at a time. */
static uint32_t to_boolean(uint32_t masked, uint32_t mask, uint32_t fresh) {
    uint32_t doubled = sealed(2 * fresh);
    uint32_t constant = sealed(fresh & sealed(fresh ^ mask));
    uint32_t result = sealed(doubled ^ masked);
    constant = sealed(constant ^ sealed(sealed(fresh ^ result) & mask));
    constant = sealed(constant ^ sealed(doubled & masked));
    uint32_t carries = doubled;
    for (int bit = 1; bit < 32; bit++)
        carries = 2 * sealed(sealed(sealed(carries & mask) ^ constant) ^ sealed(carries & masked));
    return result ^ sealed(carries);
}

void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2]) {
    uint32_t sum = to_arithmetic(x->a, x->b, fresh[0]) + to_arithmetic(y->a, y->b, fresh[0]);
    x->b += y->b;
    x->a = to_boolean(sum, x->b, fresh[1]);
}

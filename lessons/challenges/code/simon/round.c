#include "round.h"

/* One round of Simon: y = y ^ (x <<< 1 & x <<< 8) ^ x <<< 2 ^ key. */
void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh) {
    uint32_t bare = x->a ^ x->b;
    uint32_t mixed = (rotate(bare, 1) & rotate(bare, 8)) ^ rotate(bare, 2);
    uint32_t result = (y->a ^ y->b) ^ mixed ^ sealed(key->a ^ key->b);
    y->a = result ^ fresh;
    y->b = fresh;
}

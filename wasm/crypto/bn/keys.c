#include "keys.h"

g1 secret_key;
share_pair shares;
uint32_t alarm_raised;

ENTRY bool install_key(const uint8_t key[G1_BYTES]) {
    return g1_from_bytes(&secret_key, key);
}

STAGE void split_key(const g1 *key, sampler *s) {
    g1_jacobian first;
    draw_point(&first, s);
    shares = (share_pair){{first.x, first.y}, *key};
    take_from_share(&shares.second, &first);
}

STAGE void recombine_shares(g1 *key) {
    *key = shares.first;
    add_to_share(key, &(g1_jacobian){shares.second.x, shares.second.y, FP_ONE});
}

ENTRY bool install_shares(const uint8_t key[G1_BYTES], const uint8_t seed[SEED_BYTES]) {
    g1 whole;
    if (!g1_from_bytes(&whole, key)) return false;
    split_key(&whole, &(sampler){RANDOM_X, .source = {seed, FOR_POINTS, 0}});
    return true;
}

STAGE void add_to_share(g1 *share, const g1_jacobian *step) {
    g1_jacobian sum = *step;
    g1_add(&sum, share);
    g1_to_affine(share, &sum);
}

STAGE void take_from_share(g1 *share, const g1_jacobian *step) {
    g1_jacobian negated = *step;
    fp_negate(&negated.y, &negated.y);
    add_to_share(share, &negated);
}

STAGE void store_shares(const share_pair *refreshed) {
    shares = *refreshed;
}

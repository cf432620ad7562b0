/* The groups on bytes, for the other party, the attacker and the tests. The firmware
 * has only the last. Those that return a truth value give false for anything outside
 * its group or field. */
#include "keys.h"

#ifndef __arm__

ENTRY share_pair *locate_shares(void) {
    return &shares;
}

ENTRY void read_shares(uint8_t both[2 * G1_BYTES]) {
    g1_to_bytes(both, &shares.first);
    g1_to_bytes(both + G1_BYTES, &shares.second);
}

ENTRY bool pair_bytes(const uint8_t left[G1_BYTES], const uint8_t right[G2_BYTES],
                      uint8_t out[GT_BYTES]) {
    g1 p;
    g2 q;
    fp12 value;
    if (!g1_from_bytes(&p, left) || !g2_from_bytes(&q, right)) return false;
    pairing(&value, &p, &q, 0);
    gt_to_bytes(out, &value);
    return true;
}

ENTRY bool add_bytes(const uint8_t left[G1_BYTES], const uint8_t right[G1_BYTES],
                     uint8_t out[G1_BYTES]) {
    g1 p, q;
    if (!g1_from_bytes(&p, left) || !g1_from_bytes(&q, right)) return false;
    add_to_share(&p, &(g1_jacobian){q.x, q.y, FP_ONE});
    g1_to_bytes(out, &p);
    return true;
}

/* The t by which a call of BEG-KEM with this seed refreshes. */
ENTRY void read_refresh_scalar(const uint8_t seed[SEED_BYTES], uint8_t out[FP_BYTES]) {
    scalar t;
    random_scalar(&t, &(generator){seed, FOR_POINTS, 0});
    limbs_to_bytes(out, t.limbs);
}

/* [k]G1, and the Z^2 that the device holds it with. */
ENTRY void multiply_generator(const scalar *k, uint8_t out[G1_BYTES], fp *z_squared) {
    g1_jacobian multiple;
    g1 affine;
    g1_multiply_vartime(&multiple, &G1_GENERATOR, k);
    fp_square(z_squared, &multiple.z);
    g1_to_affine(&affine, &multiple);
    g1_to_bytes(out, &affine);
}

#endif

ENTRY bool encode_bytes(const uint8_t t[FP_BYTES], const uint8_t seed[SEED_BYTES],
                        uint8_t out[G1_BYTES], uint32_t as_in_kem) {
    fp element;
    g1 point;
    sampler s = {FOUQUE_TIBOUCHI, as_in_kem, as_in_kem, {seed, FOR_POINTS, 0}};
    if (!fp_from_bytes(&element, t) || !encode_point(&point, &element, &s))
        return false;
    g1_to_bytes(out, &point);
    return true;
}

/* Martin, Oswald, Stam and Wojcik's MAC: the tag of m is e(key, H(m)). */
#include "keys.h"

/* All that passes from the first half to the second. */
typedef struct {
    g2 hashed;
    fp12 partial_tag;
    g1_jacobian step;
} handover;

static sampler chosen_sampler;

ENTRY void mac_configure(uint32_t method, uint32_t blind) {
    chosen_sampler.method = method;
    chosen_sampler.is_blinded = blind;
}

STAGE static void mac_generate(const uint8_t seed[SEED_BYTES]) {
    sampler s = {RANDOM_X, .source = {seed, FOR_POINTS, 0}};
    g1_jacobian key;
    draw_point(&key, &s);
    split_key(&(g1){key.x, key.y}, &s);
}

/* Draws a key, and keeps it as two shares. The verifier is given their sum. */
ENTRY void mac_keygen(uint8_t verifiers_key[G1_BYTES], const uint8_t seed[SEED_BYTES]) {
    g1 key;
    mac_generate(seed);
    recombine_shares(&key);
    g1_to_bytes(verifiers_key, &key);
}

ENTRY STAGE void mac_plain(const uint8_t *message, uint32_t length,
                           uint8_t tag[GT_BYTES], const uint8_t seed[SEED_BYTES]) {
    g2 hashed;
    fp12 value;
    hash_to_g2(&hashed, message, length);
    pairing(&value, &secret_key, &hashed, &(generator){seed, FOR_MASKS, 0});
    gt_to_bytes(tag, &value);
}

static void draw_step(g1_jacobian *step, const uint8_t seed[SEED_BYTES]) {
    sampler s = chosen_sampler;
    s.source.seed = seed;
    draw_point(step, &s);
}

STAGE static void mac_first_half(handover *out, g1 *share, const uint8_t *message,
                                 uint32_t length, generator *masks) {
    hash_to_g2(&out->hashed, message, length);
    pairing(&out->partial_tag, share, &out->hashed, masks);
    draw_step(&out->step, masks->seed);
    add_to_share(share, &out->step);
}

STAGE static void mac_second_half(fp12 *tag, g1 *share, const handover *in,
                                  generator *masks) {
    pairing(tag, share, &in->hashed, masks);
    take_from_share(share, &in->step);
    fp12_multiply(tag, tag, &in->partial_tag);
}

/* The same tag, as e(first, H(m)) e(second, H(m)). Each share is refreshed after its
 * pairing. */
ENTRY void mac_shared(const uint8_t *message, uint32_t length, uint8_t tag[GT_BYTES],
                      const uint8_t seed[SEED_BYTES]) {
    generator masks = {seed, FOR_MASKS, 0};
    share_pair held = shares;
    handover between;
    fp12 value;
    mac_first_half(&between, &held.first, message, length, &masks);
    mac_second_half(&value, &held.second, &between, &masks);
    store_shares(&held);
    gt_to_bytes(tag, &value);
}

/* What that call does to the shares, and nothing else. */
ENTRY void mac_refresh(const uint8_t seed[SEED_BYTES]) {
    g1_jacobian step;
    draw_step(&step, seed);
    add_to_share(&shares.first, &step);
    take_from_share(&shares.second, &step);
}

/* The point by which that call would move the shares. */
ENTRY void mac_sampler(uint8_t point[G1_BYTES], const uint8_t seed[SEED_BYTES]) {
    g1_jacobian step;
    g1 affine;
    draw_step(&step, seed);
    g1_to_affine(&affine, &step);
    g1_to_bytes(point, &affine);
}

/* It takes one time, but its power follows each byte's difference: see verify-leak. */
STAGE static bool compare_tags(const uint8_t right[GT_BYTES],
                               const uint8_t offered[GT_BYTES]) {
    uint8_t difference = 0;
    for (int i = 0; i < GT_BYTES; i++)
        difference |= right[i] ^ offered[i];
    return difference == 0;
}

/* `tagged` is the message and then its tag. The verifier holds the whole key. */
ENTRY void mac_verify(const uint8_t *tagged, uint32_t length, uint8_t *is_accepted,
                      const uint8_t seed[SEED_BYTES]) {
    uint8_t right[GT_BYTES];
    mac_plain(tagged, length, right, seed);
    *is_accepted = compare_tags(right, tagged + length);
}

/* The same from two refreshed shares. That hides the key, but not the right tag, which
 * is the same whenever the message is. */
ENTRY void mac_verify_shared(const uint8_t *tagged, uint32_t length,
                             uint8_t *is_accepted, const uint8_t seed[SEED_BYTES]) {
    uint8_t right[GT_BYTES];
    mac_shared(tagged, length, right, seed);
    *is_accepted = compare_tags(right, tagged + length);
}

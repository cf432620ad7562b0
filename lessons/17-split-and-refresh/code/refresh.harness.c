/* The MAC from two shares, which are refreshed before their pairings.
 */
#include "keys.h"

void refresh(g1 *first, g1 *second);

static sampler steps;

ENTRY void mac_configure(uint32_t method, uint32_t blind) {
    steps.method = method;
    steps.is_blinded = blind;
}

STAGE void draw_step(g1_jacobian *step) {
    draw_point(step, &steps);
}

/* The attack finds the second pairing by this name. */
STAGE static void mac_second_half(fp12 *tag, const g1 *share,
                                  const g2 *hashed, generator *masks) {
    fp12 half;
    pairing(&half, share, hashed, masks);
    fp12_multiply(tag, tag, &half);
}

ENTRY void mac_shared(const uint8_t *message, uint32_t length,
                      uint8_t tag[GT_BYTES],
                      const uint8_t seed[SEED_BYTES]) {
    generator masks = {seed, FOR_MASKS, 0};
    share_pair held = shares;
    g2 hashed;
    fp12 value;
    steps.source = (generator){seed, FOR_POINTS, 0};
    refresh(&held.first, &held.second);
    hash_to_g2(&hashed, message, length);
    pairing(&value, &held.first, &hashed, &masks);
    mac_second_half(&value, &held.second, &hashed, &masks);
    store_shares(&held);
    gt_to_bytes(tag, &value);
}

/* What that call does to the shares, and nothing else. */
ENTRY void mac_refresh(const uint8_t seed[SEED_BYTES]) {
    steps.source = (generator){seed, FOR_POINTS, 0};
    refresh(&shares.first, &shares.second);
}

/* The attacker learns the multiplier from this, on a second device. */
ENTRY void mac_plain(const uint8_t *message, uint32_t length,
                     uint8_t tag[GT_BYTES],
                     const uint8_t seed[SEED_BYTES]) {
    generator masks = {seed, FOR_MASKS, 0};
    g2 hashed;
    fp12 value;
    hash_to_g2(&hashed, message, length);
    pairing(&value, &secret_key, &hashed, &masks);
    gt_to_bytes(tag, &value);
}

/* What a device keeps: a secret point of G1, whole or as two shares that add up to it.
 */
#pragma once

#include "pairing.h"
#include "samplers.h"

typedef struct {
    g1 first, second;
} share_pair;

extern g1 secret_key;

/* These outlast a power cut. A call works on a copy, and stores both at its end: with
 * only one of them stored, a cut would lose the key. */
extern share_pair shares;

/* Not 0 if the latest call refused its input. Its output is then all zeros. */
extern uint32_t alarm_raised;

/* Both return false unless `key` is a point of G1. */
bool install_key(const uint8_t key[G1_BYTES]);
bool install_shares(const uint8_t key[G1_BYTES], const uint8_t seed[SEED_BYTES]);

/* The MAC paper's Share and Recombine: from a key to `shares`, and back. The sampler
 * must give points with Z = 1. */
void split_key(const g1 *key, sampler *s);
void recombine_shares(g1 *key);

/* share += step, and share -= step. */
void add_to_share(g1 *share, const g1_jacobian *step);
void take_from_share(g1 *share, const g1_jacobian *step);

void store_shares(const share_pair *refreshed);

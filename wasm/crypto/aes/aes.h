/* AES-128 encryption (FIPS 197), a byte at a time.
 *
 * Every variant gives the same ciphertext, in a time that does not depend on its data.
 * They differ in what their power consumption tells. `output` may be the same buffer as
 * `input`. */
#pragma once

#include <stdint.h>

enum { AES_BLOCK = 16, AES_ROUNDS = 10 };

typedef struct {
    uint8_t round_keys[AES_ROUNDS + 1][AES_BLOCK];
} aes_schedule;

void aes_expand_key(aes_schedule *schedule, const uint8_t key[AES_BLOCK]);

/* The key whose schedule ends in this round key. */
void aes_key_from_last_round(uint8_t key[AES_BLOCK], const uint8_t last[AES_BLOCK]);

/* Unprotected: each byte of the state passes through the registers as it is. */
void aes_plain_encrypt(const aes_schedule *schedule, const uint8_t input[AES_BLOCK],
                       uint8_t output[AES_BLOCK]);

/* Unprotected, and applied `block_count` times over. */
void aes_chained_encrypt(const aes_schedule *schedule, const uint8_t input[AES_BLOCK],
                         uint8_t output[AES_BLOCK], unsigned block_count);

/* Six random bytes, drawn afresh for each block. */
typedef struct {
    uint8_t sbox_in, sbox_out;
    uint8_t rows[4];
} aes_masks;

/* First-order masked: no single value in a register depends on the state. The
 * difference between two successive values does, as they may share a mask. */
void aes_masked_encrypt(const aes_schedule *schedule, const uint8_t input[AES_BLOCK],
                        uint8_t output[AES_BLOCK], const aes_masks *masks);

/* The same with fresh masks for each round, which changes nothing about those
 * differences. */
void aes_masked_per_round_encrypt(const aes_schedule *schedule,
                                  const uint8_t input[AES_BLOCK],
                                  uint8_t output[AES_BLOCK],
                                  const aes_masks masks[AES_ROUNDS]);

/* 32 random bytes, drawn afresh for each block. */
typedef struct {
    uint8_t sbox_in[AES_BLOCK], sbox_out[AES_BLOCK];
} aes_byte_masks;

/* First-order masked, so that neither a value nor the difference between two successive
 * values depends on the state. */
void aes_masked_per_byte_encrypt(const aes_schedule *schedule,
                                 const uint8_t input[AES_BLOCK],
                                 uint8_t output[AES_BLOCK],
                                 const aes_byte_masks *masks);

/* 44 random bytes, drawn afresh for each block. */
typedef struct {
    uint16_t bytes[AES_BLOCK], columns[4];
    uint8_t first_rows[4];
} aes_shuffle;

/* Shuffled: every value leaks as in the unprotected variant, but at one of 16 times. */
void aes_shuffled_encrypt(const aes_schedule *schedule, const uint8_t input[AES_BLOCK],
                          uint8_t output[AES_BLOCK], const aes_shuffle *random);

/* 40 random bytes, drawn afresh for each block. */
enum { AES_WAITS = 4 };
typedef struct {
    uint8_t waits[AES_ROUNDS][AES_WAITS];
} aes_delays;

/* Delayed: every value leaks as in the unprotected variant, but after random waits. */
void aes_delayed_encrypt(const aes_schedule *schedule, const uint8_t input[AES_BLOCK],
                         uint8_t output[AES_BLOCK], const aes_delays *random);

/* The S-box, for an attacker's predictions. */
uint8_t aes_substitute(uint8_t value);

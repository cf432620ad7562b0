/* What surrounds the loop: loading, blinding, the checks at both ends, and the answer
 * to an alarm. */
#include "../alarm.h"
#include "../counter.h"
#include "firmware.h"
#include "loop.h"

_Static_assert(32 * SCALAR_WORDS <= COUNTER_MOST_BITS, "The counter would overflow.");

p256_switches p256_settings;
const p256_random *call_random;

/* In little-endian words. */
field stored_key;

/* What the counter must reach: for the stored key, and for the blinded scalar. */
counter_sums key_reference, blinded_reference;

ENTRY void p256_configure(p256_coordinates coordinates, bool blind_scalar,
                          bool blind_point, bool randomize_point) {
    p256_settings.coordinates = coordinates;
    p256_settings.blind_scalar = blind_scalar;
    p256_settings.blind_point = blind_point;
    p256_settings.randomize_point = randomize_point;
}

ENTRY void p256_install_key(const uint8_t key[FIELD_BYTES]) {
    curve_load();
    field_from_bytes(stored_key, key);
    counter_expect(&key_reference, stored_key, 32 * FIELD_WORDS);
    if (p256_settings.blind_point) make_stored_pair(stored_key);
}

/* The reference comes from a second blinding, so that a fault in either one shows. A
 * fault in the stored key would reach both, so the key is held to its own reference. */
STAGE static void expect_blinded_scalar(void) {
    uint32_t scalar[SCALAR_WORDS];
    counter_sums now;
    blind_scalar(scalar, stored_key);
    counter_expect(&blinded_reference, scalar, 32 * SCALAR_WORDS);
    counter_expect(&now, stored_key, 32 * FIELD_WORDS);
    for (unsigned j = 0; j < 4; j++)
        alarm_if(now.sums[j] ^ key_reference.sums[j]);
}

STAGE static void load_scalar(void) {
    if (p256_settings.blind_scalar) {
        blind_scalar(working_scalar, stored_key);
        scalar_bit_count = 32 * SCALAR_WORDS;
        if (counter_in_use != COUNTER_OFF) expect_blinded_scalar();
    } else {
        field_copy(working_scalar, stored_key);
        scalar_bit_count = 32 * FIELD_WORDS;
    }
    bits_done = 0;
    counter_start(call_random->counter_seed);
}

/* `excess` is not 0 if a coordinate was p or more. */
STAGE static void verify_input(uint32_t excess) {
    alarm_if(excess | projective_error(&base_point));
}

STAGE static void load_point(const uint8_t input[POINT_BYTES], bool uniform) {
    uint32_t excess = point_from_bytes(&base_point, input);
    /* DELIBERATE WEAKNESS: unverified, the input may lie on a weak curve. */
    if (verify_every != VERIFY_NEVER) verify_input(excess);
    if (p256_settings.blind_point) blind_point(&base_point);
    if (p256_settings.coordinates == P256_JACOBIAN) return;
    /* Products with Z = 1 draw so little power that each uniform ADD would stand out.
     * Any constant of full size mends that. */
    if (uniform) projective_scale(&base_point, curve_b_in_flash);
    randomize_if_asked(&base_point);
}

STAGE static void store_result(uint8_t output[POINT_BYTES]) {
    if (p256_settings.coordinates == P256_JACOBIAN)
        jacobian_to_projective(&running_point);
    if (p256_settings.blind_point) unblind_point(&running_point);
    projective_to_affine(&running_point);
    point_to_bytes(output, &running_point);
}

/* It reads the very bytes that will leave, so the conversion is covered too. Z = 0 has
 * become (0, 0), which is not on the curve. */
STAGE static void verify_result(const uint8_t output[POINT_BYTES]) {
    point result;
    alarm_if(point_from_bytes(&result, output));
    alarm_if(projective_error(&result));
    alarm_if(field_differs(curve_b, curve_b_in_flash));
    alarm_if(bits_done ^ scalar_bit_count);
}

STAGE static void verify_counter(void) {
    alarm_if(counter_error(p256_settings.blind_scalar ? &blinded_reference
                                                      : &key_reference));
}

static void wipe(void *secret, unsigned size) {
    for (volatile uint8_t *byte = secret; size-- > 0;)
        *byte++ = 0;
}

/* A key of 0 gives infinity, so every later call gives zeros. */
STAGE static void erase_key(void) {
    wipe(stored_key, sizeof stored_key);
    wipe(working_scalar, sizeof working_scalar);
    wipe(&key_reference, sizeof key_reference);
    wipe(&blinded_reference, sizeof blinded_reference);
    wipe(&stored_pair, sizeof stored_pair);
}

/* Even a result that the spare scalar has finished is replaced: after an alarm in the
 * last few steps, it would differ from the right one by a few key bits. */
STAGE static void answer_alarm(uint8_t output[POINT_BYTES]) {
    alarm_if(1); /* in case it was a fault that led here */
    wipe(output, POINT_BYTES);
    if (on_alarm == ALARM_ERASE) erase_key();
    if (on_alarm == ALARM_CARRY_ON) {
        point_search_variable_time(&running_point, call_random->spare_x);
        point_to_bytes(output, &running_point);
    }
}

STAGE void p256_multiply(void (*loop)(void), const uint8_t input[POINT_BYTES],
                         uint8_t output[POINT_BYTES], const p256_random *random) {
    static const p256_random no_random;
    call_random = random ? random : &no_random;
    alarm_begin(call_random->check_seed);
    for (;;) {
        load_scalar();
        load_point(input, loop == uniform_loop);
        loop();
        store_result(output);
        if (verify_every != VERIFY_NEVER) verify_result(output);
        if (counter_in_use != COUNTER_OFF) verify_counter();
        if (!alarm_try_again()) break;
        curve_load(); /* the fault may have been in a parameter */
    }
    if (alarm_pending) answer_alarm(output);
}

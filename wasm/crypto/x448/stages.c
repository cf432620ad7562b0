/* Before the loop and after it. These stages handle the bare key, input and output, so
 * they leak under every option. */
#include "stages.h"

struct x448_options options;
uint32_t alarm_raised;

CCM point base_point, accumulator, neighbour;
CCM uint32_t working_scalar[SCALAR_LIMBS];
CCM volatile uint32_t bits_left, steps_done;

ENTRY void x448_configure(uint32_t randomize_point, uint32_t blind_bits,
                          uint32_t flow_counter, uint32_t masked_swap,
                          uint32_t refuse_low_order, uint32_t assembly) {
    options.randomize_point = randomize_point;
    options.blind_bits = blind_bits;
    options.flow_counter = flow_counter;
    options.masked_swap = masked_swap;
    options.refuse_low_order = refuse_low_order;
    field_choose(assembly);
}

/* The twist's order passes 2^448, so a blinded scalar can have one bit more. */
static uint32_t step_count(void) {
    return options.blind_bits ? 449 + options.blind_bits : 448;
}

/* The points of order 2 and 4, on the curve and on its twist, are the roots of x^3 - x.
 * Their multiples have X = 0, Z = 0 or X = +-Z, and no random factor hides a zero. */
STAGE static uint32_t has_low_order(const uint8_t input[X448_BYTES]) {
    element x, cubic;
    field_from_bytes(x, input);
    field.square(cubic, x);
    field.multiply(cubic, cubic, x);
    field.subtract(cubic, cubic, x);
    return field_is_zero(cubic);
}

STAGE static void load_scalar(const uint8_t key[X448_BYTES]) {
    field_from_bytes(working_scalar, key);
    working_scalar[0] &= ~3U;
    working_scalar[LIMBS - 1] |= 1U << 31;
    for (int i = LIMBS; i < SCALAR_LIMBS; i++)
        working_scalar[i] = 0;
}

STAGE static void load_point(const uint8_t input[X448_BYTES]) {
    field_from_bytes(base_point.x, input);
    field_set(base_point.z, 1);
}

STAGE static void set_start(void) {
    field_copy(neighbour.x, base_point.x);
    field_copy(neighbour.z, base_point.z);
    field_set(accumulator.x, 1);
    field_set(accumulator.z, 0);
    bits_left = step_count();
    steps_done = 0;
}

/* Randomising comes after all else that reads the bare input, so that none of that is
 * left in a register when the loop begins. */
bool x448_begin(const uint8_t key[X448_BYTES], const uint8_t input[X448_BYTES],
                const x448_random *random) {
    alarm_raised = options.refuse_low_order && has_low_order(input);
    if (alarm_raised) return false;
    load_scalar(key);
    load_point(input);
    if (options.blind_bits) blind_scalar(random->blind, is_on_twist(base_point.x));
    if (options.randomize_point) randomize_point(random->lambda);
    set_start();
    return true;
}

STAGE static void check_flow(void) {
    alarm_raised |= steps_done ^ step_count();
}

STAGE static void convert_to_affine(uint8_t output[X448_BYTES]) {
    field_invert(accumulator.z, accumulator.z);
    field.multiply(accumulator.x, accumulator.x, accumulator.z);
    field_to_bytes(output, accumulator.x);
}

void x448_finish(uint8_t output[X448_BYTES]) {
    for (int i = 0; i < X448_BYTES; i++)
        output[i] = 0;
    if (options.flow_counter) check_flow();
    if (!alarm_raised) convert_to_affine(output);
}

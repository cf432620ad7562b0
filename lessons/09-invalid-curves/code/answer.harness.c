#include "firmware.h"
#include "loop.h"

bool answer(uint8_t result[POINT_BYTES],
            const uint8_t given[POINT_BYTES]);

STAGE bool is_on_curve(const uint8_t given[POINT_BYTES]) {
    point p;
    return !point_from_bytes(&p, given) && !projective_error(&p);
}

STAGE void multiply_by_key(uint8_t result[POINT_BYTES],
                           const uint8_t given[POINT_BYTES]) {
    p256_multiply(double_and_add_loop, given, result, 0);
}

ENTRY void p256_double_and_add(const uint8_t input[POINT_BYTES],
                               uint8_t output[POINT_BYTES],
                               const p256_random *random) {
    (void)random;
    if (answer(output, input)) return;
    for (int i = 0; i < POINT_BYTES; i++)
        output[i] = 0;
}

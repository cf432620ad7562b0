#include "firmware.h"
#include "loop.h"

bool is_on_curve(const field x, const field y);

ENTRY void p256_double_and_add(const uint8_t input[POINT_BYTES],
                               uint8_t output[POINT_BYTES],
                               const p256_random *random) {
    point given;
    if (!point_from_bytes(&given, input) &&
        is_on_curve(given.x, given.y)) {
        p256_multiply(double_and_add_loop, input, output, random);
        return;
    }
    for (int i = 0; i < POINT_BYTES; i++)
        output[i] = 0;
}

#include "stages.h"

bool must_refuse(const element x);

ENTRY void guarded_ladder(const uint8_t key[X448_BYTES],
                          const uint8_t input[X448_BYTES],
                          uint8_t output[X448_BYTES],
                          const x448_random *random) {
    /* Reduced, so that 1 has one form, and cannot come as p + 1. */
    element x;
    uint8_t reduced[X448_BYTES];
    field_from_bytes(x, input);
    field_to_bytes(reduced, x);
    field_from_bytes(x, reduced);

    if (must_refuse(x)) {
        for (int i = 0; i < X448_BYTES; i++)
            output[i] = 0;
    } else {
        x448_ladder(key, input, output, random);
    }
}

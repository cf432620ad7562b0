#include "stages.h"

void randomise(element x, element z, const element lambda);

STAGE void randomize_point(const uint8_t drawn[X448_BYTES]) {
    element lambda;
    field_from_bytes(lambda, drawn);
    lambda[0] ^= field_is_zero(lambda);
    randomise(base_point.x, base_point.z, lambda);
}

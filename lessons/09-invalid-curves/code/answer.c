#include <stdbool.h>
#include <stdint.h>

/* Given. A point is 64 bytes: x, and then y. */
bool is_on_curve(const uint8_t point[64]);

/* Given. It works on a copy of the point, where the fault strikes. */
void multiply_by_key(uint8_t result[64], const uint8_t point[64]);

/* The device sends the result only if this gives true. */
bool answer(uint8_t result[64], const uint8_t point[64]) {
    if (!is_on_curve(point)) return false;
    multiply_by_key(result, point);
    return true;
}

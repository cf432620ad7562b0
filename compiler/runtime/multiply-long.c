/* Multiplication of 64 bits, for the M0, in constant time. */
#include "runtime.h"

uint64_t multiply_long(uint64_t a, uint64_t b) ABI_NAME(lmul);

REPLACEABLE uint64_t multiply_long(uint64_t a, uint64_t b) {
    uint32_t x = a, y = b;
    uint32_t x0 = x & 0xffff, x1 = x >> 16, y0 = y & 0xffff, y1 = y >> 16;
    uint32_t low = x0 * y0;
    uint32_t first = x0 * y1 + (low >> 16);
    uint32_t second = x1 * y0 + (first & 0xffff);
    uint32_t high = x1 * y1 + (first >> 16) + (second >> 16);
    high += x * (uint32_t)(b >> 32) + (uint32_t)(a >> 32) * y;
    return (uint64_t)high << 32 | (second << 16 | (low & 0xffff));
}

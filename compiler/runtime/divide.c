/* Division of words, for the M0. Like any library's, its time depends on its operands.
 * The quotient comes back in r0, and the remainder in r1. */
#include "runtime.h"

uint64_t divide_unsigned(uint32_t x, uint32_t divisor) ABI_NAME(uidivmod);
uint64_t divide_signed(int32_t x, int32_t divisor) ABI_NAME(idivmod);

REPLACEABLE uint64_t divide_unsigned(uint32_t x, uint32_t divisor) {
    uint32_t quotient = 0, bit = divisor != 0;
    while (bit != 0 && divisor <= x >> 1) {
        divisor <<= 1;
        bit <<= 1;
    }
    for (; bit != 0; bit >>= 1, divisor >>= 1) {
        if (x >= divisor) {
            x -= divisor;
            quotient |= bit;
        }
    }
    return (uint64_t)x << 32 | quotient;
}

static uint32_t negated_if(int is_negated, uint32_t x) { return is_negated ? 0 - x : x; }

REPLACEABLE uint64_t divide_signed(int32_t x, int32_t divisor) {
    uint64_t both = divide_unsigned(negated_if(x < 0, x), negated_if(divisor < 0, divisor));
    return (uint64_t)negated_if(x < 0, both >> 32) << 32 | negated_if((x ^ divisor) < 0, both);
}

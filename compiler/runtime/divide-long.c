/* Division of 64 bits. Like any library's, its time depends on its operands. */
#include "runtime.h"

/* The quotient, then the remainder. Unlike a structure, a vector comes back in r0 to r3. */
typedef uint64_t __attribute__((vector_size(16))) results;

results divide_long_unsigned(uint64_t x, uint64_t divisor) ABI_NAME(uldivmod);
results divide_long_signed(int64_t x, int64_t divisor) ABI_NAME(ldivmod);

REPLACEABLE results divide_long_unsigned(uint64_t x, uint64_t divisor) {
    uint64_t quotient = 0, bit = divisor != 0;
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
    return (results){quotient, x};
}

static uint64_t negated_if(int is_negated, uint64_t x) { return is_negated ? 0 - x : x; }

REPLACEABLE results divide_long_signed(int64_t x, int64_t divisor) {
    results both = divide_long_unsigned(negated_if(x < 0, x), negated_if(divisor < 0, divisor));
    return (results){negated_if((x ^ divisor) < 0, both[0]), negated_if(x < 0, both[1])};
}

#include "message.h"

/* The bit is 1 from 833 to 2496. Each half of a word is compared with both bounds at once. */
uint32_t to_message(const uint16_t coefficients[COUNT]) {
    const uint32_t *pairs = (const uint32_t *)coefficients;
    uint32_t message = 0;
#pragma clang loop unroll(full)
    for (int half = 0; half < 2; half++) {
        uint32_t bits = 0;
#pragma clang loop unroll(full)
        for (int i = 0; i < 8; i++) {
            uint32_t pair = pairs[8 * half + i];
            uint32_t past_one = (pair + 0x10001 * (0x8000 - 833)) ^ (pair + 0x10001 * (0x8000 - 2497));
            bits |= (past_one & 0x80008000) >> (15 - 2 * i);
        }
        message |= ((bits | bits >> 15) & 0xffff) << 16 * half;
    }
    return message;
}

#include "message.h"

/* The M3 ends a 64-bit product early where a number is small. */
uint32_t to_message(const uint16_t coefficients[COUNT]) {
    uint32_t message = 0;
    for (int i = 0; i < COUNT; i++) {
        uint64_t product = (uint64_t)(2u * coefficients[i] + Q / 2) * 2642262849u;
        message |= (uint32_t)(product >> 43 & 1) << i;
    }
    return message;
}

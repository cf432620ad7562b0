#include "message.h"

/* Multiplies by 2^28 / Q, rounded down. The product may wrap: only bit 28 is wanted. */
uint32_t to_message(const uint16_t coefficients[COUNT]) {
    uint32_t message = 0;
    for (int i = 0; i < COUNT; i++) {
        uint32_t product = (2u * coefficients[i] + Q / 2 + 1) * ((1u << 28) / Q);
        message |= (product >> 28 & 1) << i;
    }
    return message;
}

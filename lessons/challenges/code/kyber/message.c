#include "message.h"

/* Bit i of the message is 1 if coefficient i is nearer to Q / 2 than to 0 or Q. */
uint32_t to_message(const uint16_t coefficients[COUNT]) {
    uint32_t message = 0;
    for (int i = 0; i < COUNT; i++) {
        uint32_t rounded = (2 * coefficients[i] + Q / 2) / modulus;
        message |= (rounded & 1) << i;
    }
    return message;
}

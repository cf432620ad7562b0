/* Stands for the rest of a decryption: it makes 32 secret coefficients. */
#include "firmware.h"
#include "message.h"

const uint32_t modulus = Q;

ENTRY void decrypt(const uint16_t secret[COUNT], uint32_t *message) {
    _Alignas(4) uint16_t coefficients[COUNT];
    for (int i = 0; i < COUNT; i++) coefficients[i] = (uint32_t)secret[i] * Q >> 16;
    *message = to_message(coefficients);
}

#pragma once

#include <stdint.h>

/* RSA with the public exponent 3, and primes of 16 bits, so that a product fits in a
 * word. The modulus is p * q. */
typedef struct {
    uint32_t p, q;
    uint32_t dp, dq;    /* the private exponent, modulo p - 1 and q - 1 */
    uint32_t q_inverse; /* modulo p */
} Key;

/* These are volatile, so each read and write that you code really happens. */
extern volatile Key key;
extern volatile uint32_t message; /* less than the modulus */
extern volatile uint32_t signature;

/* Set this to 1 if you notice a fault. The signature is then not sent. */
extern volatile uint32_t alarm_raised;

void sign(void);

#include "sign.h"

static uint32_t power(uint32_t base, uint32_t exponent, uint32_t prime) {
    uint32_t result = 1;
    for (; exponent != 0; exponent >>= 1) {
        if (exponent & 1) result = result * base % prime;
        base = base * base % prime;
    }
    return result;
}

__attribute__((noinline)) static uint32_t compute(void) {
    uint32_t p = key.p, q = key.q;
    uint32_t half_p = power(message % p, key.dp, p);
    uint32_t half_q = power(message % q, key.dq, q);
    uint32_t difference = (half_p + p - half_q % p) % p;
    return half_q + q * (difference * key.q_inverse % p);
}

/* The second result is compared with what will really be sent. */
void sign(void) {
    signature = compute();
    if (compute() != signature) alarm_raised = 1;
}

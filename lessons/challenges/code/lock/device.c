/* Splits the code into shares, and works the bolt. The probe and the glitcher aim only
 * at check(), since the bare code passes through the rest. */
#include "firmware.h"
#include "lock.h"

volatile Shared code;
volatile uint32_t typed, fresh[4], verdict;

STAGE static void split(const uint32_t *secret, const uint32_t *input,
                        const uint32_t random[5]) {
    code.a = *secret ^ random[4];
    code.b = random[4];
    typed = *input;
    for (int i = 0; i < 4; i++) fresh[i] = random[i];
}

/* Called with zeros, so that no bare word is left in a register for your code to push. */
STAGE void clear_registers(int r0, int r1, int r2, int r3) {
    __asm__ volatile("" : : "r"(r0), "r"(r1), "r"(r2), "r"(r3));
}

ENTRY void unlock(const uint32_t *secret, const uint32_t *input, const uint32_t random[5],
                  uint8_t *is_open) {
    verdict = 0;
    split(secret, input, random);
    clear_registers(0, 0, 0, 0);
    check();
    *is_open = verdict == OPEN;
}

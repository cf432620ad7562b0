/* Adds four words of key to four of input, in shares. The probe looks only at
 * additions(), since the bare words pass through the rest. */
#include "add.h"
#include "firmware.h"

enum { WORDS = 4 };

typedef struct {
    Shared x, y;
    uint32_t fresh[2];
} Sum;

STAGE static void additions(Sum sums[WORDS]) {
    for (Sum *sum = sums; sum < sums + WORDS; sum++) masked_add(&sum->x, &sum->y, sum->fresh);
}

STAGE static void split(Sum sums[WORDS], const uint32_t key[WORDS],
                        const uint32_t input[WORDS], const uint32_t random[WORDS][4]) {
    for (int i = 0; i < WORDS; i++) {
        sums[i].x = (Shared){input[i] ^ random[i][0], random[i][0]};
        sums[i].y = (Shared){key[i] ^ random[i][1], random[i][1]};
        sums[i].fresh[0] = random[i][2];
        sums[i].fresh[1] = random[i][3];
    }
}

/* Called with zeros, so that no bare word is left in a register for your code to push. */
STAGE void clear_registers(int r0, int r1, int r2, int r3) {
    __asm__ volatile("" : : "r"(r0), "r"(r1), "r"(r2), "r"(r3));
}

ENTRY void encrypt(const uint32_t key[WORDS], const uint32_t input[WORDS],
                   const uint32_t random[WORDS][4], uint32_t output[WORDS]) {
    Sum sums[WORDS];
    split(sums, key, input, random);
    clear_registers(0, 0, 0, 0);
    additions(sums);
    for (int i = 0; i < WORDS; i++) output[i] = sums[i].x.a ^ sums[i].x.b;
}

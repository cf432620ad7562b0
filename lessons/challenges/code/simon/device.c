/* Splits four blocks and their keys into shares, and joins the results. The probe
 * looks only at rounds(), since the bare words pass through the rest. */
#include "firmware.h"
#include "round.h"

enum { BLOCKS = 4 };

typedef struct {
    Shared x, y, key;
    uint32_t fresh;
} Block;

STAGE static void rounds(Block blocks[BLOCKS]) {
    for (Block *block = blocks; block < blocks + BLOCKS; block++)
        simon_round(&block->x, &block->y, &block->key, block->fresh);
}

STAGE static void split(Block blocks[BLOCKS], const uint32_t keys[BLOCKS],
                        const uint32_t input[BLOCKS][2], const uint32_t random[BLOCKS][4]) {
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i].x = (Shared){input[i][0] ^ random[i][0], random[i][0]};
        blocks[i].y = (Shared){input[i][1] ^ random[i][1], random[i][1]};
        blocks[i].key = (Shared){keys[i] ^ random[i][2], random[i][2]};
        blocks[i].fresh = random[i][3];
    }
}

/* Called with zeros, so that no bare word is left in a register for your code to push. */
STAGE void clear_registers(int r0, int r1, int r2, int r3) {
    __asm__ volatile("" : : "r"(r0), "r"(r1), "r"(r2), "r"(r3));
}

ENTRY void encrypt(const uint32_t keys[BLOCKS], const uint32_t input[BLOCKS][2],
                   const uint32_t random[BLOCKS][4], uint32_t output[BLOCKS]) {
    Block blocks[BLOCKS];
    split(blocks, keys, input, random);
    clear_registers(0, 0, 0, 0);
    rounds(blocks);
    for (int i = 0; i < BLOCKS; i++) output[i] = blocks[i].y.a ^ blocks[i].y.b;
}

#include "lock.h"

void check(void) {
    uint32_t difference = code.a ^ code.b ^ typed;
    for (int i = 0; i < 4; i++) {
        if (sealed(difference >> 8 * i) & 0xff) return;
    }
    verdict = OPEN;
}

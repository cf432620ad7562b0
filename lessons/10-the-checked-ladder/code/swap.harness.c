#include "firmware.h"
#include "ladder.h"

void swap_if(uint32_t a[8], uint32_t b[8], uint32_t bit);

STAGE void ladder_swap(ladder_point *first, ladder_point *second,
                       uint32_t mask) {
    swap_if(first->x, second->x, mask & 1);
    swap_if(first->z, second->z, mask & 1);
}

#include "stages.h"

void ladder_step(point *p2, point *p3, const point *p1);
void before_loop(void);
void after_step(void);
bool may_answer(void);

ENTRY void x448_ladder(const uint8_t key[X448_BYTES],
                       const uint8_t input[X448_BYTES],
                       uint8_t output[X448_BYTES],
                       const x448_random *random) {
    uint32_t swapped = 0;
    x448_begin(key, input, random);
    before_loop();
    while (bits_left != 0) {
        uint32_t index = --bits_left, bit = scalar_bit(index);
        swap_if(bit ^ swapped, &accumulator, &neighbour, random,
                index + 1);
        swapped = bit;
        ladder_step(&accumulator, &neighbour, &base_point);
        after_step();
    }
    swap_if(swapped, &accumulator, &neighbour, random, 0);
    alarm_raised = !may_answer();
    x448_finish(output);
}

#include <stdbool.h>
#include <stdint.h>

/* The loop's index, which the fault clears. It counts down from 448:
 *
 *     before_loop();
 *     while (bits_left != 0) {
 *         bits_left--;
 *         ... one step of the ladder ...
 *         after_step();
 *     }
 *     if (may_answer()) ... give the result ...
 *
 * A static variable of yours keeps its value from call to call. */
extern volatile uint32_t bits_left;

static uint32_t step_count;

void before_loop(void) {
    step_count = 0;
}

void after_step(void) {
    step_count++;
}

bool may_answer(void) {
    return step_count == 448;
}

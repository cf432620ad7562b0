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

void before_loop(void) {
}

void after_step(void) {
}

bool may_answer(void) {
    return true;
}

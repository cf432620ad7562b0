#include "alarm.h"

#include "firmware.h"
#include "jitter.h"

uint32_t verify_every;
alarm_policy on_alarm;
volatile uint32_t alarm_raised, alarm_pending;

static uint32_t attempt_count, unchecked_steps, check_jitter;

/* All ones, until the spare scalar has been put in. */
static uint32_t loop_heeds;

ENTRY void alarm_configure(uint32_t steps, alarm_policy policy) {
    verify_every = steps;
    on_alarm = policy;
}

STAGE void alarm_begin(uint32_t seed) {
    alarm_raised = 0;
    alarm_pending = 0;
    attempt_count = 1;
    unchecked_steps = 0;
    check_jitter = seed;
    loop_heeds = ~0U;
}

STAGE void alarm_if(uint32_t error) {
    alarm_raised |= error;
    alarm_pending |= error;
}

STAGE bool alarm_check_due(void) {
    if (verify_every == VERIFY_NEVER || verify_every == VERIFY_ENDS) return false;
    if (verify_every == VERIFY_RANDOM) return jitter_byte(&check_jitter) < 256 / 8;
    if (++unchecked_steps < verify_every) return false;
    unchecked_steps = 0;
    return true;
}

/* The spare goes in only once, and later steps take as long as those before the alarm.
 * If they took longer, a stopwatch could count them, and so tell when the alarm came.
 */
STAGE bool alarm_allows_step(uint32_t *scalar, const uint32_t *spare,
                             unsigned word_count) {
    if (!(alarm_pending & loop_heeds)) return true;
    if (on_alarm != ALARM_CARRY_ON) return false;
    for (unsigned i = 0; i < word_count; i++)
        scalar[i] = spare[i];
    loop_heeds = 0;
    return true;
}

STAGE bool alarm_try_again(void) {
    if (!alarm_pending || on_alarm != ALARM_RECOMPUTE ||
        attempt_count >= ALARM_MOST_ATTEMPTS)
        return false;
    attempt_count++;
    alarm_pending = 0;
    unchecked_steps = 0;
    return true;
}

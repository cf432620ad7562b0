#include "marks.h"

#include "export.h"
#include "flow.h"
#include "machine/cache.h"
#include "shadow.h"

/* A damaged length, as in a call that has gone wrong, must not hold the machine up. */
enum { MOST_BYTES = 1 << 24 };

/* emulator/taint/marks.ts writes this as an array of words. A register may be NO_REGISTER. */
typedef struct {
    uint32_t address;
    uint32_t counts_straight; /* when the core comes from the instruction before */
    uint32_t counts_jumps;
    uint32_t is_in_memory; /* if not, the value is in the register `base` */
    uint32_t base, index, shift, offset;
    uint32_t length_register, length;
    uint32_t times_applied; /* to something secret */
    uint32_t times_passed_by;
} Mark;

static Mark *marks;
static unsigned mark_count;

/* Returns the list, for the host to fill in and to read the counts from. */
EXPORT Mark *marks_open(unsigned count) {
    cache_flush();
    mark_count = count;
    return marks = g_new0(Mark, count);
}

bool marks_lie_before(uint32_t address) {
    for (unsigned i = 0; i < mark_count; i++) {
        if (marks[i].address == address) return true;
    }
    return false;
}

static uint32_t value_of(uint32_t number) {
    return number == NO_REGISTER ? 0 : machine.cpu->regs[number];
}

/* Returns whether any of it was secret. */
static bool declassify(const Mark *mark) {
    if (!mark->is_in_memory) {
        Taint *shadow = SHADOW_OF(regs) + mark->base;
        bool was_secret = shadow->bits;
        *shadow = PUBLIC;
        return was_secret;
    }
    uint32_t address = value_of(mark->base) + (value_of(mark->index) << mark->shift) + mark->offset;
    uint32_t length = MIN(value_of(mark->length_register) + mark->length, MOST_BYTES);
    bool was_secret = false;
    for (uint32_t i = 0; i < length && !was_secret; i++)
        was_secret = shadow_load(address + i, 1).bits;
    shadow_fill(address, length, PUBLIC);
    return was_secret;
}

void marks_apply(void) {
    for (Mark *mark = marks; mark < marks + mark_count; mark++) {
        if (mark->address != tracker.address) continue;
        bool counts = flow_came_straight() ? mark->counts_straight : mark->counts_jumps;
        if (counts) mark->times_applied += declassify(mark);
        else mark->times_passed_by++;
    }
}

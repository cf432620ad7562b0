#include "probe.h"

#include <string.h>

#include "export.h"

static int32_t planes[PLANE_COUNT * PLANE_STRIDE];
int32_t *const samples = planes + SAMPLE_MARGIN;

EXPORT int32_t *probe_plane(unsigned number) { return samples + number * PLANE_STRIDE; }

void probe_clear_planes(unsigned last, unsigned cycles) {
    for (unsigned number = 1; number <= last; number++)
        memset(probe_plane(number), 0, cycles * sizeof *samples);
}

bool probe_counts(const Probe *probe, Term term) {
    for (unsigned channel = 0; channel < probe->channel_count; channel++) {
        if (probe->weights[channel][term]) return true;
    }
    return false;
}

/* How much each sample varies, and how much of that its label explains. Both write whole tiles. */
#include "labels.h"

/* Stands for a signal with no noise at all, so that a ratio is always finite. */
static const double GREATEST_SNR = 1e6;

EXPORT void spread_variances(const Correlation *self, Row *variances) {
    for (unsigned index = 0; index < self->tiles.count; index++) {
        for (unsigned i = 0; i < TILE_WIDTH; i++) {
            variances[index].samples[i] =
                deviations_of(self, self->tiles.tiles[index], i) / self->trace_count;
        }
    }
}

/* The squared deviations between the labels' means, over those that are left within the labels. */
EXPORT void spread_snr(const Correlation *self, unsigned part, Row *ratios) {
    for (unsigned index = 0; index < self->tiles.count; index++) {
        const Tile *tile = self->tiles.tiles[index];
        const Row *sums = sums_of(self, tile, part);
        Row between = {0};
        for (unsigned label = 0; label < VALUES; label++) {
            double count = self->label_counts[part][label];
            for (unsigned i = 0; count > 0 && i < STRIPS; i++) {
                Strip deviation =
                    sums[label].strips[i] / count - tile->sum.strips[i] / self->trace_count;
                between.strips[i] += count * deviation * deviation;
            }
        }
        for (unsigned i = 0; i < TILE_WIDTH; i++) {
            double signal = between.samples[i], noise = deviations_of(self, tile, i) - signal;
            ratios[index].samples[i] = signal > 0 ? signal / fmax(noise, signal / GREATEST_SNR) : 0;
        }
    }
}

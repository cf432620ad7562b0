/* Kocher's difference of means. One bit of table[label ^ guess] sorts the traces into two piles,
 * and the mean of those where it is 0 is taken from the mean of those where it is 1. With several
 * bits, their differences are averaged. */
#include "labels.h"

enum { BITS = 8 };

static unsigned bit_of(const double *table, unsigned index, unsigned bit) {
    return ((unsigned)table[index] >> bit) & 1;
}

/* ones / n1 - (all - ones) / n0, as factors of the two sums. Both are 0 if a pile is empty. */
typedef struct {
    double ones, all;
} Factors;

static Factors factors_of(const Correlation *self, unsigned bits, double ones) {
    double share = 1.0 / __builtin_popcount(bits);
    double zeros = self->trace_count - ones;
    if (ones == 0 || zeros == 0) return (Factors){0, 0};
    return (Factors){share / ones + share / zeros, -share / zeros};
}

/* For each guess: its difference of the greatest size, and the first sample where that is. */
EXPORT void difference_peaks(const Correlation *self, unsigned part, const double *table,
                             unsigned bits, double *peaks, double *positions) {
    static Strip spectra[BITS][VALUES], sums[VALUES], ones[VALUES], found[VALUES];
    static Factors factors[BITS][VALUES];

    /* The piles' sizes are the same convolution, of the labels' counts. It is exact for those. */
    for (unsigned i = 0; i < VALUES; i++) sums[i] = (Strip){0} + self->label_counts[part][i];
    walsh_hadamard(sums);
    unsigned count = 0;
    for (unsigned bit = 0; bit < BITS; bit++) {
        if (!((bits >> bit) & 1)) continue;
        for (unsigned i = 0; i < VALUES; i++)
            spectra[count][i] = (Strip){0} + (double)bit_of(table, i, bit);
        transform_table(spectra[count]);
        convolve(ones, sums, spectra[count]);
        for (unsigned guess = 0; guess < VALUES; guess++)
            factors[count][guess] = factors_of(self, bits, ones[guess][0]);
        count++;
    }
    for (unsigned guess = 0; guess < VALUES; guess++) peaks[guess] = positions[guess] = 0;

    const Row *by_label = NULL;
    for (unsigned index = 0; index < self->tiles.count * STRIPS; index++) {
        const Tile *tile = self->tiles.tiles[index / STRIPS];
        Strip all = tile->sum.strips[index % STRIPS];
        if (index % STRIPS == 0) by_label = sums_of(self, tile, part);
        transform_sums(sums, by_label, index % STRIPS);
        for (unsigned guess = 0; guess < VALUES; guess++) found[guess] = (Strip){0};
        for (unsigned i = 0; i < count; i++) {
            convolve(ones, sums, spectra[i]);
            for (unsigned guess = 0; guess < VALUES; guess++) {
                found[guess] += factors[i][guess].ones * ones[guess] + factors[i][guess].all * all;
            }
        }
        for (unsigned guess = 0; guess < VALUES; guess++) {
            keep_peak(&found[guess], index * LANES, &peaks[guess], &positions[guess]);
        }
    }
}

/* One guess's difference at every sample, in whole tiles. */
EXPORT void difference_curve(const Correlation *self, unsigned part, const double *table,
                             unsigned bits, unsigned guess, Row *curve) {
    double weights[VALUES] = {0};
    for (unsigned bit = 0; bit < BITS; bit++) {
        if (!((bits >> bit) & 1)) continue;
        double ones = 0;
        for (unsigned label = 0; label < VALUES; label++)
            ones += self->label_counts[part][label] * bit_of(table, label ^ guess, bit);
        Factors factors = factors_of(self, bits, ones);
        for (unsigned label = 0; label < VALUES; label++) {
            weights[label] += factors.ones * bit_of(table, label ^ guess, bit) + factors.all;
        }
    }
    for (unsigned index = 0; index < self->tiles.count; index++) {
        weigh_sums(&curve[index], sums_of(self, self->tiles.tiles[index], part), weights);
    }
}

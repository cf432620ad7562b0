/* Statistics are kept for tiles of neighbouring samples, so that a whole batch of traces goes
 * through one tile while that is in the processor's cache.
 *
 * Traces may differ in length, and count as zeros past their end. So a tile is added, zeroed, when
 * the first trace reaches it. Each sample's sums see the traces one by one and in order: neither
 * the size of a batch nor the sharing of samples among workers can change a result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EXPORT __attribute__((used, visibility("default")))

/* Eight samples side by side, which the compiler turns into SIMD instructions. */
enum { LANES = 8, STRIPS = 8, TILE_WIDTH = LANES * STRIPS };
typedef double Strip __attribute__((vector_size(LANES * sizeof(double)), aligned(8)));

typedef union {
    Strip strips[STRIPS];
    double samples[TILE_WIDTH];
} Row;

typedef enum { SAMPLE_INT16, SAMPLE_FLOAT32, SAMPLE_FLOAT64 } SampleType;

static inline size_t sample_size(SampleType type) { return (size_t)2 << type; }

typedef struct {
    const void *samples;
    SampleType type;
    unsigned count, width;
} Batch;

void read_row(Row *row, Batch batch, unsigned trace, unsigned tile);

/* The same without widening, for a batch of 16-bit samples. */
void copy_readings(int16_t row[TILE_WIDTH], Batch batch, unsigned trace, unsigned tile);

typedef struct {
    void **tiles;
    unsigned count;
} Tiles;

/* False if there is no memory for them. */
bool tiles_cover(Tiles *tiles, unsigned width, size_t tile_size);

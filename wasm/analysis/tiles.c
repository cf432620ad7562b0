#include "tiles.h"

#include <stdlib.h>
#include <wasm_simd128.h>

#define WIDEN(Type)                                                                                \
    for (unsigned i = 0; i < present; i++)                                                         \
    row->samples[i] = ((const Type *)batch.samples)[start + i]

/* A whole row from the instrument, which is nearly all the work. The compiler would go one by one.
 */
static void widen_readings(Row *row, const int16_t *readings) {
    for (unsigned i = 0; i < TILE_WIDTH; i += 4) {
        v128_t four = wasm_i32x4_load16x4(readings + i);
        v128_t last_two = wasm_i64x2_shuffle(four, four, 1, 1);
        wasm_v128_store(row->samples + i, wasm_f64x2_convert_low_i32x4(four));
        wasm_v128_store(row->samples + i + 2, wasm_f64x2_convert_low_i32x4(last_two));
    }
}

/* How many of a tile's samples the batch has. */
static unsigned present_in(Batch batch, unsigned tile) {
    unsigned first = tile * TILE_WIDTH, rest = batch.width > first ? batch.width - first : 0;
    return rest < TILE_WIDTH ? rest : TILE_WIDTH;
}

static size_t start_of(Batch batch, unsigned trace, unsigned tile) {
    return (size_t)trace * batch.width + (size_t)tile * TILE_WIDTH;
}

void copy_readings(int16_t row[TILE_WIDTH], Batch batch, unsigned trace, unsigned tile) {
    const int16_t *readings = batch.samples;
    size_t present = present_in(batch, tile), start = start_of(batch, trace, tile);
    if (present == TILE_WIDTH) {
        for (unsigned i = 0; i < TILE_WIDTH; i += 8)
            wasm_v128_store(row + i, wasm_v128_load(readings + start + i));
    } else {
        for (unsigned i = 0; i < TILE_WIDTH; i++)
            row[i] = i < present ? readings[start + i] : (int16_t)0;
    }
}

void read_row(Row *row, Batch batch, unsigned trace, unsigned tile) {
    size_t present = present_in(batch, tile), start = start_of(batch, trace, tile);
    if (present < TILE_WIDTH) *row = (Row){0};
    if (batch.type == SAMPLE_INT16 && present == TILE_WIDTH)
        widen_readings(row, (const int16_t *)batch.samples + start);
    else if (batch.type == SAMPLE_INT16) WIDEN(int16_t);
    if (batch.type == SAMPLE_FLOAT32) WIDEN(float);
    if (batch.type == SAMPLE_FLOAT64) WIDEN(double);
}

bool tiles_cover(Tiles *tiles, unsigned width, size_t tile_size) {
    unsigned needed = (width + TILE_WIDTH - 1) / TILE_WIDTH;
    if (needed <= tiles->count) return true;
    void **grown = (void **)realloc((void *)tiles->tiles, needed * sizeof *grown);
    if (!grown) return false;
    for (tiles->tiles = grown; tiles->count < needed; tiles->count++) {
        grown[tiles->count] = calloc(1, tile_size);
        if (!grown[tiles->count]) return false;
    }
    return true;
}

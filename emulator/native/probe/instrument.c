/* The oscilloscope between the probe and the trace: lags, pulse, noise and quantisation. */
#include <stdbool.h>
#include <string.h>
#include <wasm_simd128.h>

#include "export.h"
#include "noise.h"
#include "probe.h"

/* A pulse of up to so many taps gets an unrolled loop. */
enum { FEW_TAPS = 4 };

static struct {
    float signal_gain, noise_gain;
    NoiseKey key;
    unsigned longest_lag, tap_count;
    float taps[MOST_TAPS];

    /* The last cycles that were read: of each lag's channel, and of the levels. */
    int32_t lagging[MOST_LAG][MOST_LAG];
    int32_t history[MOST_TAPS - 1];
    bool has_history;
} instrument;

static int16_t noise[SAMPLE_CAPACITY + 3 * NOISE_GROUP];
static int16_t readings[SAMPLE_CAPACITY + NOISE_GROUP];
static float values[SAMPLE_CAPACITY + NOISE_GROUP];

/* The probe's channels 1 to `longest_lag` are that many cycles late. */
EXPORT void instrument_set_response(unsigned longest_lag, const float *taps, unsigned tap_count) {
    instrument.longest_lag = longest_lag;
    instrument.tap_count = tap_count;
    for (unsigned i = 0; i < MOST_TAPS; i++) instrument.taps[i] = i < tap_count ? taps[i] : 0;
}

/* Starts a trace. `gain` turns the probe's units into steps of the converter, as is `sigma`. */
EXPORT void instrument_begin(float gain, float sigma, const NoiseKey *key) {
    instrument.signal_gain = gain;
    instrument.noise_gain = sigma / NOISE_SIGMA;
    instrument.key = *key;
    memset(instrument.lagging, 0, sizeof instrument.lagging);
    instrument.has_history = false;
}

/* Puts the `length` words of the history before the signal, and keeps its last in their place. */
static void exchange_history(int32_t *history, unsigned length, int32_t *signal, unsigned count) {
    memcpy(signal - length, history, length * sizeof *history);
    memcpy(history, signal + count - length, length * sizeof *history);
}

/* What came before the trace's first sample adds nothing. */
static void add_lagged_terms(unsigned first, unsigned count) {
    for (unsigned lag = 1; lag <= instrument.longest_lag; lag++) {
        int32_t *channel = probe_plane(lag) + first;
        exchange_history(instrument.lagging[lag - 1], lag, channel, count);
        const int32_t *late = channel - lag;
        for (unsigned i = 0; i < count; i++) samples[first + i] += late[i];
    }
}

/* The pulse starts as if the trace's first level had always been, so nothing carries into it. */
static void lead_in(int32_t *levels, unsigned count) {
    unsigned length = instrument.tap_count - 1;
    for (unsigned i = 0; i < length && !instrument.has_history; i++)
        instrument.history[i] = levels[0];
    instrument.has_history = true;
    exchange_history(instrument.history, length, levels, count);
}

static inline v128_t tapped(const int32_t *levels, float tap) {
    return wasm_f32x4_mul(wasm_f32x4_convert_i32x4(wasm_v128_load(levels)), wasm_f32x4_splat(tap));
}

/* Four samples without their noise, in steps of the converter. */
static inline v128_t filtered(const int32_t *levels, unsigned tap_count) {
    if (tap_count == 1) return tapped(levels, instrument.taps[0] * instrument.signal_gain);
    v128_t sum = tapped(levels, instrument.taps[0]);
    for (unsigned back = 1; back < tap_count; back++)
        sum = wasm_f32x4_add(sum, tapped(levels - back, instrument.taps[back]));
    return wasm_f32x4_mul(sum, wasm_f32x4_splat(instrument.signal_gain));
}

/* Adding 1.5 * 2^23 rounds to a whole number, and leaves that in the float's low bits. */
static inline v128_t rounded(v128_t levels) {
    v128_t shifter = wasm_f32x4_splat(0x1.8p23F);
    return wasm_i32x4_sub(wasm_f32x4_add(levels, shifter), shifter);
}

static inline __attribute__((always_inline)) void
convert(const int32_t *levels, const int16_t *errors, unsigned count, unsigned tap_count) {
    v128_t noise_gain = wasm_f32x4_splat(instrument.noise_gain);
    for (unsigned i = 0; i < count; i += 8) {
        v128_t halves[2];
        for (unsigned half = 0, at = i; half < 2; half++, at += 4) {
            v128_t signal = filtered(levels + at, tap_count);
            v128_t error = wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(errors + at));
            halves[half] = rounded(wasm_f32x4_add(signal, wasm_f32x4_mul(error, noise_gain)));
        }
        wasm_v128_store(readings + i, wasm_i16x8_narrow_i32x4(halves[0], halves[1]));
    }
}

/* Reads `count` samples of the latest run from its `first`. Their noise starts at `position`. */
EXPORT const int16_t *instrument_read(unsigned first, unsigned count, double position) {
    unsigned skipped = (uint64_t)position % NOISE_GROUP;
    if (instrument.noise_gain != 0) {
        noise_fill(noise, instrument.key, (uint64_t)position / NOISE_GROUP,
                   count / NOISE_GROUP + 2);
    }
    add_lagged_terms(first, count);

    int32_t *levels = samples + first;
    const int16_t *errors = noise + skipped;
    if (instrument.tap_count > 1) lead_in(levels, count);
    if (instrument.tap_count == 1) convert(levels, errors, count, 1);
    else if (instrument.tap_count <= FEW_TAPS) convert(levels, errors, count, FEW_TAPS);
    else convert(levels, errors, count, instrument.tap_count);
    return readings;
}

/* The noise that a trace with this key has at this position, in standard deviations. */
EXPORT double instrument_noise(const NoiseKey *key, double position) {
    int16_t group[NOISE_GROUP];
    noise_fill(group, *key, (uint64_t)position / NOISE_GROUP, 1);
    return (double)group[(uint64_t)position % NOISE_GROUP] / NOISE_SIGMA;
}

/* Stands in for a run, with cycles in which the core does nothing. */
EXPORT void instrument_idle(unsigned count, int32_t base) {
    for (unsigned i = 0; i < count; i++) samples[i] = base;
    probe_clear_planes(instrument.longest_lag, count);
}

/* The latest readings, as floats multiplied by `factor`. */
EXPORT const float *instrument_values(unsigned count, float factor) {
    for (unsigned i = 0; i < count; i++) values[i] = (float)readings[i] * factor;
    return values;
}

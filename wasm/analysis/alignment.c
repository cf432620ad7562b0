/* Finds where the samples of a reference trace lie in another. Both must have their mean taken off,
 * and be of about the same size. */
#include <math.h>
#include <stdlib.h>
#include <wasm_simd128.h>

#include "tiles.h"

static float dot(const float *a, const float *b, unsigned count) {
    v128_t sums[2] = {wasm_f32x4_splat(0), wasm_f32x4_splat(0)};
    unsigned i = 0;
    for (; i + 8 <= count; i += 8) {
        for (unsigned half = 0, at = i; half < 2; half++, at += 4) {
            v128_t products = wasm_f32x4_mul(wasm_v128_load(a + at), wasm_v128_load(b + at));
            sums[half] = wasm_f32x4_add(sums[half], products);
        }
    }
    float lanes[4];
    wasm_v128_store(lanes, wasm_f32x4_add(sums[0], sums[1]));
    float sum = lanes[0] + lanes[1] + lanes[2] + lanes[3];
    for (; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* The offset into `trace`, below `offset_count`, at which the pattern correlates best with it. */
EXPORT unsigned alignment_offset(const float *pattern, unsigned length, const float *trace,
                                 unsigned offset_count) {
    double sum = 0, squares = 0, best_score = 0;
    for (unsigned i = 0; i + 1 < length; i++) {
        sum += trace[i];
        squares += (double)trace[i] * trace[i];
    }
    unsigned best = offset_count / 2;
    for (unsigned offset = 0; offset < offset_count; offset++) {
        double entering = trace[offset + length - 1], leaving = trace[offset];
        sum += entering;
        squares += entering * entering;
        double deviations = squares - sum * sum / length;
        double score =
            deviations > 1e-9 ? dot(pattern, trace + offset, length) / sqrt(deviations) : 0;
        if (score > best_score) {
            best_score = score;
            best = offset;
        }
        sum -= leaving;
        squares -= leaving * leaving;
    }
    return best;
}

typedef struct {
    float total;
    uint16_t from;
} Path;

/* For each offset: the cheapest way to leave any, where each step between two costs `slide`. */
static void spread(Path *paths, unsigned count, float slide) {
    for (unsigned i = 1; i < count; i++) {
        if (paths[i - 1].total + slide < paths[i].total)
            paths[i] = (Path){paths[i - 1].total + slide, paths[i - 1].from};
    }
    for (unsigned i = count - 1; i-- > 0;) {
        if (paths[i + 1].total + slide < paths[i].total)
            paths[i] = (Path){paths[i + 1].total + slide, paths[i + 1].from};
    }
}

/* Gives each sample i of the reference an offset, so that it lies at trace[i + offsets[i]]. By
 * Viterbi's algorithm, they have the least sum of squared differences, plus `jump` for each change
 * of offset and `slide` for each sample of it. False if memory ran out. */
EXPORT bool alignment_path(const float *reference, unsigned length, const float *trace,
                           unsigned offset_count, float jump, float slide, uint16_t *offsets) {
    float *totals = calloc(offset_count, sizeof *totals);
    Path *paths = calloc(offset_count, sizeof *paths);
    uint16_t *origins = calloc((size_t)length * offset_count, sizeof *origins);
    bool has_room = totals && paths && origins;

    unsigned best = 0;
    for (unsigned i = 0; has_room && i < length; i++) {
        float least = totals[best];
        for (unsigned at = 0; at < offset_count; at++) paths[at] = (Path){totals[at] + jump, at};
        spread(paths, offset_count, slide);
        for (unsigned at = 0; at < offset_count; at++) {
            Path path = totals[at] <= paths[at].total ? (Path){totals[at], at} : paths[at];
            float difference = trace[i + at] - reference[i];
            totals[at] = path.total - least + difference * difference;
            origins[(size_t)i * offset_count + at] = path.from;
            if (at == 0 || totals[at] < totals[best]) best = at;
        }
    }
    for (unsigned i = length; has_room && i-- > 0;) {
        offsets[i] = best;
        best = origins[(size_t)i * offset_count + best];
    }
    free(totals);
    free(paths);
    free(origins);
    return has_room;
}

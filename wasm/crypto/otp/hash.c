/* With a quick memory, nearly all of the evaluator's time goes here. The message always
 * has 37 bytes, so it is one compression. Its loops are unrolled, which saves an eighth
 * of the call. */
#include "firmware.h"
#include "label.h"
#include "sha256-parts.h"

enum { MESSAGE_BITS = 8 * 37 };

/* The eight variables change roles from round to round, so that none has to move. */
__attribute__((always_inline)) static inline void
one_round(uint32_t a, uint32_t b, uint32_t c, uint32_t *d, uint32_t e, uint32_t f,
          uint32_t g, uint32_t *h, const uint32_t *w, int t) {
    *h += rotate(e ^ rotate(e, 5) ^ rotate(e, 19), 6) + (g ^ (e & (f ^ g))) +
          ROUND_CONSTANTS[t] + w[t];
    *d += *h;
    *h += rotate(a ^ rotate(a, 11) ^ rotate(a, 20), 2) + (b ^ ((a ^ b) & (b ^ c)));
}

/* The domain's byte pushes everything one byte along. */
static void fill_block(uint32_t w[16], domain use, const label *a, const label *b,
                       uint32_t number) {
    uint32_t before = use;
#pragma unroll
    for (int i = 0; i < 9; i++) {
        uint32_t word = __builtin_bswap32(i < 4   ? a->words[i]
                                          : i < 8 ? b->words[i - 4]
                                                  : number);
        w[i] = before << 24 | word >> 8;
        before = word;
    }
    w[9] = before << 24 | 0x800000;
    w[10] = w[11] = w[12] = w[13] = w[14] = 0;
    w[15] = MESSAGE_BITS;
}

ENTRY STAGE void hash_labels(label *out, domain use, const label *first,
                             const label *second, uint32_t number) {
    uint32_t w[64];
    fill_block(w, use, first, second, number);
#pragma unroll 8
    for (int t = 16; t < 64; t++) {
        uint32_t early = w[t - 15], late = w[t - 2];
        w[t] = w[t - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
               w[t - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    const uint32_t *start = FIRST_STATE;
    uint32_t a = start[0], b = start[1], c = start[2], d = start[3];
    uint32_t e = start[4], f = start[5], g = start[6], h = start[7];
    for (int t = 0; t < 64; t += 8) {
        one_round(a, b, c, &d, e, f, g, &h, w, t);
        one_round(h, a, b, &c, d, e, f, &g, w, t + 1);
        one_round(g, h, a, &b, c, d, e, &f, w, t + 2);
        one_round(f, g, h, &a, b, c, d, &e, w, t + 3);
        one_round(e, f, g, &h, a, b, c, &d, w, t + 4);
        one_round(d, e, f, &g, h, a, b, &c, w, t + 5);
        one_round(c, d, e, &f, g, h, a, &b, w, t + 6);
        one_round(b, c, d, &e, f, g, h, &a, w, t + 7);
    }
    out->words[0] = __builtin_bswap32(start[0] + a);
    out->words[1] = __builtin_bswap32(start[1] + b);
    out->words[2] = __builtin_bswap32(start[2] + c);
    out->words[3] = __builtin_bswap32(start[3] + d);
}

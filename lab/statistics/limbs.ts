// Finds a secret number from the power of its products by known ones. The first row of each product is
//
//     (high_j, low_j) = secret_j * known + high_(j-1)
//
// and the lowest bytes of low_j depend only on the lowest bytes of secret_j. So the search extends its
// candidates a byte at a time. It keeps many, because a shifted copy of a byte correlates nearly as well.
import { LimbCorrelation } from '../../wasm/analysis/limbs.ts';

export interface Products {
  limbCount: number;
  /** For each product, the lowest limb of its known factor. */
  known: Uint32Array;
  /** For each limb, the measured weights of that row's two words in each product. */
  lows: Float32Array[];
  highs: Float32Array[];
}

export interface LimbReport {
  /** The best first. Each has the limbs so far, and how well the last of them predicts its low word. */
  leaders: { limbs: number[]; correlation: number }[];
  /** The best one's predictions of that word's weight. */
  predicted: Uint8Array;
}

interface Candidate {
  limbs: number[];
  /** In each product. */
  carries: Uint32Array;
  /** Of the finished limbs. */
  score: number;
}

interface Extension {
  parent: Candidate;
  limb: number;
  score: number;
  correlation: number;
}

/** After each byte of a limb. The very first byte says so little that none of its guesses is dropped. */
const KEPT = [128, 128, 64, 16];

export function weightOfWord(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export const lowOf = (limb: number, known: number, carry: number): number =>
  (Math.imul(limb, known) + carry) >>> 0;

/** A double drops the product's last bits, so the rounding must not be left to meet a carry. */
export const highOf = (limb: number, known: number, carry: number): number =>
  Math.round((limb * known + carry - lowOf(limb, known, carry)) / 2 ** 32);

/** A log-likelihood, up to a factor, and so one that adds across words. */
const scoreOf = (correlation: number): number =>
  correlation && -Math.sign(correlation) * Math.log(Math.max(1e-6, 1 - correlation * correlation));

export class LimbSearch {
  private candidates: Candidate[];
  private readonly kernel: LimbCorrelation;

  constructor(
    module: WebAssembly.Module,
    private readonly products: Products,
  ) {
    this.kernel = new LimbCorrelation(module);
    this.candidates = [{ limbs: [], carries: new Uint32Array(products.known.length), score: 0 }];
  }

  /** Finds one more limb. */
  *extend(): Generator<void, LimbReport, void> {
    const { known, lows, highs } = this.products;
    const position = this.candidates[0]?.limbs.length ?? 0;
    const low = lows[position];
    const high = highs[position];
    if (!low || !high) throw new RangeError('All the limbs have been found.');
    const correlate = this.kernel.scorerOf({ known, low, high });

    let best = this.candidates.map((parent): Extension => ({ parent, limb: 0, score: 0, correlation: 0 }));
    for (const [byte, kept] of KEPT.entries()) {
      const stems = best;
      const room = position + byte === 0 ? 256 : kept;
      best = [];
      for (const { parent, limb: stem } of stems) {
        const correlations = correlate(parent.carries, stem, byte);
        const least = best[room - 1]?.score ?? -Infinity;
        for (let guess = 0; guess < 256; guess++) {
          const correlation = correlations[guess] ?? 0;
          const score = parent.score + scoreOf(correlation) + scoreOf(correlations[256 + guess] ?? 0);
          if (score > least) best.push({ parent, limb: stem + guess * 256 ** byte, correlation, score });
        }
        best = best.sort((a, b) => b.score - a.score).slice(0, room);
        yield;
      }
    }

    this.candidates = best.map(({ parent: { limbs, carries }, limb, score }) => ({
      limbs: [...limbs, limb],
      carries: carries.map((carry, index) => highOf(limb, known[index] ?? 0, carry)),
      score,
    }));
    const { parent, limb } = best[0] as Extension;
    return {
      leaders: best.map(({ correlation }, at) => ({ limbs: this.candidates[at]?.limbs ?? [], correlation })),
      predicted: Uint8Array.from(known, (factor, at) =>
        weightOfWord(lowOf(limb, factor, parent.carries[at] ?? 0)),
      ),
    };
  }
}

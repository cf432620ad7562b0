// Reads a word's weight from the few samples of an operation that follow it, as a weighted sum of them.
import { itemAt } from '../../common/arrays.ts';
import { powerAt, type Wave } from './segments.ts';
import { addScaled, dot, indexOfGreatest, meanOf } from './vectors.ts';

/** A sample of the operation, and the factor by which it counts. */
export interface Tap {
  offset: number;
  factor: number;
}

/** Chance gives no sample a correlation of this many standard errors. */
const TELLING_Z = 4.5;

const MOST_TAPS = 8;

/** One cycle of many examples, less its mean, and the sum of the squares of those values. */
export interface CentredColumn {
  values: Float32Array;
  size: number;
}

/**
 * Matching pursuit: each tap is the sample that best explains what the others have left of the weights.
 * `fit` is the correlation of the taps' sum with the weights.
 */
export function learnTaps(columns: CentredColumn[], weights: number[]): { taps: Tap[]; fit: number } {
  const mean = meanOf(weights);
  const left = Float32Array.from(weights, (weight) => weight - mean);
  const whole = dot(left, left);
  const taps: Tap[] = [];
  while (taps.length < MOST_TAPS) {
    const gains = columns.map(({ values, size }) => (size > 0 ? dot(values, left) ** 2 / size : 0));
    const offset = indexOfGreatest(gains);
    if (itemAt(gains, offset) * left.length <= TELLING_Z ** 2 * dot(left, left)) break;
    const { values, size } = itemAt(columns, offset);
    const factor = dot(values, left) / size;
    taps.push({ offset, factor });
    addScaled(left, values, -factor);
  }
  return { taps, fit: Math.sqrt(1 - dot(left, left) / whole) };
}

/** The weight in the operation that begins at `start`, whose average power is `means`, and average weight `usual`. */
export function readTaps(taps: Tap[], wave: Wave, start: number, means: Float64Array, usual = 0): number {
  return taps.reduce(
    (sum, { offset, factor }) => sum + factor * (powerAt(wave, start + offset) - (means[offset] as number)),
    usual,
  );
}

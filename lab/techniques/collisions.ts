// Finds pairs of samples that show the same value in one kind of segment, and not in the other kind.
import { itemAt, sumOf } from '../../common/arrays.ts';
import type { Traces } from '../../wasm/analysis/intake.ts';
import type { Statistics } from '../statistics/shared.ts';
import { type Example, LEAST_VARIANCE, pilesOf } from './discriminant.ts';

/** Chance gives one or two pairs a z of this size, which does no harm. */
const USEFUL_Z = 4.5;

export interface CollidingPair {
  earlier: number;
  later: number;
  /** How much more the two correlate in segments of kind 1 than of kind 0, in standard errors. */
  z: number;
}

function toBatch(rows: Float32Array[], width: number): Traces {
  const samples = new Float32Array(rows.length * width);
  for (const [index, row] of rows.entries()) samples.set(row, index * width);
  return { samples, count: rows.length, width };
}

/** Each pair has one sample before `split`, and one from there on. */
export async function findCollidingPairs(
  statistics: Statistics,
  examples: Example[],
  split: number,
): Promise<CollidingPair[]> {
  const piles = pilesOf(examples);
  const width = itemAt(examples, 0).segment.length;
  const error = Math.sqrt(sumOf(piles.map((rows) => 1 / rows.length)));
  const gaps = new Float32Array(split * width);
  for (const [kind, rows] of piles.entries()) {
    const { matrix, means } = await statistics.covariance(width, [toBatch(rows, width)]);
    const spreads = means.map((_, at) =>
      Math.sqrt(Math.max(itemAt(matrix, at * width + at), LEAST_VARIANCE)),
    );
    for (let earlier = 0; earlier < split; earlier++) {
      const factor = (kind ? 1 : -1) / error / itemAt(spreads, earlier);
      for (let later = split; later < width; later++) {
        const at = earlier * width + later;
        (gaps[at] as number) += (factor * (matrix[at] as number)) / (spreads[later] as number);
      }
    }
  }
  const pairs: CollidingPair[] = [];
  gaps.forEach((z, at) => {
    if (Math.abs(z) > USEFUL_Z) pairs.push({ earlier: Math.floor(at / width), later: at % width, z });
  });
  return pairs;
}

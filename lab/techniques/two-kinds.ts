// Sorts the steps of a loop into two kinds, with no example of either. Each step is reduced to the mean power of a few
// dozen stretches, and the steps are laid out along the direction in which they differ most: their first principal
// component. That finds a difference that lasts for hundreds of samples, such as a product of zeros, in great noise.
import { itemAt, upTo } from '../../common/arrays.ts';
import type { Wave } from './segments.ts';
import { addScaled, deviationOf, dot, meanOf } from './vectors.ts';

const STRETCHES = 40;
const ROUNDS = 30;

/** One bell curve that is cut in two has halves 2.7 of their own deviations apart. */
const LEAST_SEPARATION = 4;

/** Keeps the log-odds finite where there is no noise. */
const LEAST_DEVIATION = 1e-3;

export interface TwoKinds {
  /** For each step, the log-odds that it is of one kind rather than the other. Which kind is positive is arbitrary. */
  logOdds: Float64Array;
  /** Whether the steps really fall into two groups. */
  areDistinct: boolean;
}

function profileOf({ samples, scale }: Wave, start: number, length: number): Float64Array {
  const width = Math.floor(length / STRETCHES);
  return Float64Array.from(upTo(STRETCHES), (stretch) => {
    const from = Math.max(0, start + stretch * width);
    return (meanOf(samples.subarray(from, from + width)) || 0) / scale;
  });
}

/** By power iteration. The rows have a mean of 0. */
function principalComponent(rows: Float64Array[]): Float64Array {
  let direction = itemAt(rows, 0);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(STRETCHES);
    for (const row of rows) addScaled(next, row, dot(row, direction));
    const size = Math.sqrt(dot(next, next)) || 1;
    direction = next.map((part) => part / size);
  }
  return direction;
}

/** Two groups by k-means: the level that parts them, the gap between their means, and the spread within each. */
function partInTwo(values: number[]): { middle: number; gap: number; deviation: number } {
  let low = 0;
  let high = 0;
  let middle = meanOf(values);
  for (let round = 0; round < ROUNDS; round++) {
    low = meanOf(values.filter((value) => value <= middle));
    high = meanOf(values.filter((value) => value > middle));
    middle = (low + high) / 2;
  }
  const deviation = deviationOf(values.map((value) => value - (value > middle ? high : low)));
  return { middle, gap: high - low, deviation: Math.max(LEAST_DEVIATION, deviation) };
}

/** The first `unusual` steps are sorted too, but nothing is learnt from them. */
export function sortIntoTwo(wave: Wave, starts: number[], length: number, unusual: number): TwoKinds {
  const rows = starts.map((start) => profileOf(wave, start, length));
  const usual = rows.slice(unusual);
  const mean = new Float64Array(STRETCHES);
  for (const row of usual) addScaled(mean, row, 1 / usual.length);
  for (const row of rows) addScaled(row, mean, -1);

  const direction = principalComponent(usual);
  const places = rows.map((row) => dot(row, direction));
  const { middle, gap, deviation } = partInTwo(places.slice(unusual));
  return {
    logOdds: Float64Array.from(places, (place) => (gap * (place - middle)) / deviation ** 2 || 0),
    areDistinct: gap > LEAST_SEPARATION * deviation,
  };
}

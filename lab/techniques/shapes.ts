// The shape of an operation: the power that it draws at each cycle, learnt from examples and then
// looked for in another trace. The search reads a few hundred samples that depend little on the data.
import { itemAt, sumOf, upTo } from '../../common/arrays.ts';
import type { Range } from '../../common/range.ts';
import type { Wave } from './segments.ts';
import { indexOfGreatest, meanOf } from './vectors.ts';

/** The power at each cycle of an operation, in leaked bits. */
export interface CycleMoments {
  means: Float64Array;
  variances: Float64Array;
}

/** A sample that tells the operation from whatever else the program does. */
interface Landmark {
  offset: number;
  mean: number;
  /** 1 / (2 variance). */
  sharpness: number;
  /** The logarithm of how much narrower its Gaussian is than the background's. */
  bonus: number;
}

export interface Shape extends CycleMoments {
  length: number;
  landmarks: Landmark[];
  background: { mean: number; sharpness: number };
  /** The log-likelihood ratio, against the background, that a true match has on average. */
  strength: number;
}

const LANDMARK_COUNT = 1024;
/** A prime, so that it visits every strip. The first few landmarks then lie far apart. */
const LANDMARK_STRIDE = 397;
/** Without noise, a sample that never varied would otherwise outweigh all the others. */
const LEAST_VARIANCE = 1;

/** One sample may be far off because its data is unusual, such as a Z of 1. */
const WORST_SCORE = -3;
/** A place is given up once its sum falls to this, which a true match does once in e^14 times. */
const HOPELESS = -14;
/** The share of its strength that a match must reach. A fit to part of the operation stays below. */
const MATCH = 0.4;
/** For a shape with less strength than this, chance would give false matches. */
export const LEAST_STRENGTH = 80;

export function momentsOf({ samples, scale }: Wave, starts: number[], length: number): CycleMoments {
  const sums = new Float64Array(length);
  const squares = new Float64Array(length);
  for (const start of starts) {
    for (let offset = 0; offset < length; offset++) {
      const value = (samples[start + offset] ?? 0) / scale;
      (sums[offset] as number) += value;
      (squares[offset] as number) += value * value;
    }
  }
  const means = sums.map((sum) => sum / starts.length);
  const variances = squares.map((sum, offset) =>
    Math.max(LEAST_VARIANCE, sum / starts.length - (means[offset] as number) ** 2),
  );
  return { means, variances };
}

/** Each of `count` strips gives the sample that is least like the background. */
export function learnShape(wave: Wave, starts: number[], length: number, count = LANDMARK_COUNT): Shape {
  const { means, variances } = momentsOf(wave, starts, length);
  const mean = meanOf(means);
  const variance = meanOf(variances) + meanOf(means.map((each) => (each - mean) ** 2));
  // The Kullback-Leibler divergence of a sample's Gaussian from the background's.
  const gains = variances.map(
    (own, offset) =>
      (Math.log(variance / own) + (own + ((means[offset] as number) - mean) ** 2) / variance - 1) / 2,
  );
  const landmarks = upTo(count).map((index): Landmark => {
    const strip = (index * LANDMARK_STRIDE) % count;
    const edge = (number: number): number => Math.floor((number * length) / count);
    const offset = edge(strip) + indexOfGreatest(gains.subarray(edge(strip), edge(strip + 1)));
    const own = itemAt(variances, offset);
    return { offset, mean: itemAt(means, offset), sharpness: 0.5 / own, bonus: Math.log(variance / own) / 2 };
  });
  const strength = sumOf(landmarks.map(({ offset }) => itemAt(gains, offset)));
  return { means, variances, length, landmarks, background: { mean, sharpness: 0.5 / variance }, strength };
}

/** Wald's sequential test, which leaves most places after a handful of samples. */
function scoreAt({ samples, scale }: Wave, { landmarks, background }: Shape, start: number): number {
  let sum = 0;
  for (const { offset, mean, sharpness, bonus } of landmarks) {
    const value = (samples[start + offset] ?? 0) / scale;
    const near = value - mean;
    const far = value - background.mean;
    sum += Math.max(WORST_SCORE, bonus - sharpness * near * near + background.sharpness * far * far);
    if (sum < HOPELESS) break;
  }
  return sum;
}

function matches(wave: Wave, shape: Shape, start: number): boolean {
  // An operation that ends the window may lose a few cycles to a late trigger.
  const isInside = start + 0.95 * shape.length < wave.samples.length;
  return isInside && scoreAt(wave, shape, start) >= MATCH * shape.strength;
}

/** The one of these places at which the operation most likely starts, if it does at any. */
export function bestMatch(wave: Wave, shape: Shape, places: number[]): number | undefined {
  const fitting = places.filter((start) => matches(wave, shape, start));
  return fitting.sort((a, b) => scoreAt(wave, shape, b) - scoreAt(wave, shape, a))[0];
}

/** The first place in the range at which the operation starts. */
export function findShape(wave: Wave, shape: Shape, { from, to }: Range): number | undefined {
  for (let start = Math.max(0, from); start < to; start++) {
    // A filter makes a match a few samples wide.
    if (matches(wave, shape, start)) return bestMatch(wave, shape, [start, start + 1, start + 2, start + 3]);
  }
  return undefined;
}

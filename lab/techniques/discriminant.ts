// Learns from labelled examples to tell two kinds of segment apart, and gives each new one its log-odds.
import { itemAt } from '../../common/arrays.ts';

/** Chance gives one feature in 150,000 a t of this size. */
const TELLING_T = 4.5;

/** Where fewer features tell, the discriminant makes do with the best that there are. */
const FEWEST_FEATURES = 16;

/** One example in so many is kept out of the learning, to measure its result by. */
const HELD_OUT = 4;

/** Keeps a quotient finite where there is no noise. */
export const LEAST_VARIANCE = 0.01;

export interface Example {
  segment: Float32Array;
  /** 0 or 1. */
  kind: number;
}

/** How well the two kinds can be told apart. */
export interface Quality {
  /** The samples or pairs that chance does not explain, and how many were tried. */
  telling: number;
  tried: number;
  /** The distance between the scores of the two kinds, in standard deviations. */
  separation: number;
}

/** A value for each kind. */
type ByKind = [number, number];

/** A sample if `lag` is 0, and otherwise its product with a later one. */
interface Feature {
  at: number;
  lag: number;
  weight: number;
  t: number;
}

const valueOf = (segment: Float32Array, at: number, lag: number): number =>
  (segment[at] as number) * (lag === 0 ? 1 : (segment[at + lag] as number));

/** The segments to learn from, in a pile for each kind. */
export function pilesOf(examples: Example[]): Float32Array[][] {
  const taught = examples.filter((_, index) => index % HELD_OUT !== 0);
  return [0, 1].map((pile) => taught.filter(({ kind }) => kind === pile).map(({ segment }) => segment));
}

function countsOf(examples: Example[]): ByKind {
  const ones = examples.filter(({ kind }) => kind === 1).length;
  return [examples.length - ones, ones];
}

/** Compares a value between the two kinds, from its sum over each, and the sum of all its squares. */
function contrast(
  [zeros, ones]: ByKind,
  [low, high]: ByKind,
  squares: number,
): Record<'gap' | 'middle' | 'variance', number> {
  const spread = (squares - low ** 2 / zeros - high ** 2 / ones) / (zeros + ones);
  return {
    gap: high / ones - low / zeros,
    middle: (high / ones + low / zeros) / 2,
    variance: Math.max(spread, LEAST_VARIANCE),
  };
}

/** Fits two Gaussians of one variance to the scores of the examples that the learning has not seen. */
export function calibrate(
  examples: Example[],
  score: (segment: Float32Array) => number,
): { toLogOdds: (score: number) => number; separation: number } {
  const heldOut = examples.filter((_, index) => index % HELD_OUT === 0);
  const sums: ByKind = [0, 0];
  let squares = 0;
  for (const { segment, kind } of heldOut) {
    const value = score(segment);
    (sums[kind] as number) += value;
    squares += value * value;
  }
  const { gap, middle, variance } = contrast(countsOf(heldOut), sums, squares);
  return {
    toLogOdds: (value) => (Math.abs(gap) / variance) * (value - middle),
    separation: Math.max(gap, 0) / Math.sqrt(variance),
  };
}

function featuresAt(lag: number, examples: Example[]): Feature[] {
  const length = itemAt(examples, 0).segment.length - lag;
  const low = new Float64Array(length);
  const high = new Float64Array(length);
  const squares = new Float64Array(length);
  for (const { segment, kind } of examples) {
    const sums = kind ? high : low;
    for (let at = 0; at < length; at++) {
      const value = valueOf(segment, at, lag);
      (sums[at] as number) += value;
      (squares[at] as number) += value * value;
    }
  }
  const counts = countsOf(examples);
  return Array.from(squares, (square, at) => {
    const { gap, variance } = contrast(counts, [low[at] as number, high[at] as number], square);
    return { at, lag, weight: gap / variance, t: Math.abs(gap) * Math.sqrt(examples.length / 4 / variance) };
  });
}

/** A linear discriminant over the features at these lags. The mean segment must have been taken from each example. */
export function learnDiscriminant(
  examples: Example[],
  lags: number[],
): Quality & { logOdds: (segment: Float32Array) => number } {
  const taught = examples.filter((_, index) => index % HELD_OUT !== 0);
  const tried = lags.flatMap((lag) => featuresAt(lag, taught)).sort((a, b) => b.t - a.t);
  const telling = tried.filter(({ t }) => t > TELLING_T).length;
  const features = tried.slice(0, Math.max(telling, FEWEST_FEATURES));
  const score = (segment: Float32Array): number =>
    features.reduce((sum, { at, lag, weight }) => sum + weight * valueOf(segment, at, lag), 0);
  const { toLogOdds, separation } = calibrate(examples, score);
  return { logOdds: (segment) => toLogOdds(score(segment)), separation, telling, tried: tried.length };
}

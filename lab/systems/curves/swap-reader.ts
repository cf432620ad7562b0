// Learns on the twin to tell a swap that exchanges its points from one that does not.
import type { Target } from '../../core/target.ts';
import { align, cut, follow, meanOf, type Trace } from '../../techniques/segments.ts';
import type { ScalarFormat } from './curve.ts';
import { isAlwaysAdd, swapFunction } from './ladder-key.ts';
import { toBits } from './secret.ts';
import { arrivalsOf, openTwin, ownScalar, twinTraces } from './twin.ts';

/** Single samples show a mask. Products of two show whether two values are the same. */
export type Distinguisher = 'mask' | 'operands';

export interface SwapReader {
  /** The steps of the device's loop. */
  stepCount: number;
  /** The log-odds that a step swapped, for each step in turn. It is NaN if the trace does not hold that step. */
  read(trace: Trace): Float64Array;
  /** On the twin: the samples or pairs that chance does not explain, and how many were tried. */
  telling: number;
  tried: number;
  /** On the twin: the distance between a step's two kinds of reading, in standard deviations. */
  separation: number;
}

/** A limb is stored within this many cycles of being loaded. */
const MOST_LAG = 24;

/** Chance gives one feature in 150,000 a t of this size. */
const TELLING_T = 4.5;

/** Where fewer tell, the reader makes do with the best that there are. */
const FEWEST_FEATURES = 16;

/** The first points are infinity and the input, whose limbs of zero are unlike any later ones. */
export const UNUSUAL_STEPS = 3;

/** One step in so many is kept out of the learning, to measure the reader by. */
export const HELD_OUT = 4;

/** Keeps a quotient finite where there is no noise. */
const LEAST_VARIANCE = 0.01;

interface Example {
  centred: Float32Array;
  swapped: number;
}

/** A sample if `lag` is 0, and otherwise its product with a later one. */
interface Feature {
  at: number;
  lag: number;
  weight: number;
  t: number;
}

const valueOf = (centred: Float32Array, at: number, lag: number): number =>
  (centred[at] ?? 0) * (lag === 0 ? 1 : (centred[at + lag] ?? 0));

/** Compares a value between the examples that swapped and the rest, from its sums over each. */
function contrast(
  counts: number[],
  sums: number[],
  squares: number,
): Record<'gap' | 'middle' | 'variance', number> {
  const [kept = 1, swapped = 1] = counts;
  const [low = 0, high = 0] = sums;
  const spread = (squares - low ** 2 / kept - high ** 2 / swapped) / (kept + swapped);
  return {
    gap: high / swapped - low / kept,
    middle: (high / swapped + low / kept) / 2,
    variance: Math.max(spread, LEAST_VARIANCE),
  };
}

const countsOf = (examples: { swapped: number }[]): number[] =>
  [0, 1].map((kind) => examples.filter(({ swapped }) => swapped === kind).length);

/** From the scores of some steps that the learning has not seen. */
export function calibrate(scores: { value: number; swapped: number }[]): {
  toLogOdds: (value: number) => number;
  separation: number;
} {
  const sums = [0, 0];
  let squares = 0;
  for (const { value, swapped } of scores) {
    sums[swapped] = (sums[swapped] ?? 0) + value;
    squares += value * value;
  }
  const { gap, middle, variance } = contrast(countsOf(scores), sums, squares);
  return {
    toLogOdds: (value) => (Math.abs(gap) / variance) * (value - middle),
    separation: Math.max(gap, 0) / Math.sqrt(variance),
  };
}

function featuresAt(lag: number, examples: Example[], length: number): Feature[] {
  const low = new Float64Array(length);
  const high = new Float64Array(length);
  const squares = new Float64Array(length);
  for (const { centred, swapped } of examples) {
    const sums = swapped ? high : low;
    for (let at = 0; at < length - lag; at++) {
      const value = valueOf(centred, at, lag);
      sums[at] = (sums[at] ?? 0) + value;
      squares[at] = (squares[at] ?? 0) + value * value;
    }
  }
  const counts = countsOf(examples);
  return Array.from({ length: length - lag }, (_, at) => {
    const { gap, variance } = contrast(counts, [low[at] ?? 0, high[at] ?? 0], squares[at] ?? 0);
    return { at, lag, weight: gap / variance, t: Math.abs(gap) * Math.sqrt(examples.length / 4 / variance) };
  });
}

function learn(
  examples: Example[],
  length: number,
  distinguisher: Distinguisher,
): Pick<SwapReader, 'telling' | 'tried' | 'separation'> & { logOdds: (centred: Float32Array) => number } {
  const lags = distinguisher === 'mask' ? [0] : Array.from({ length: MOST_LAG }, (_, lag) => lag + 1);
  const taught = examples.filter((_, index) => index % HELD_OUT !== 0);
  const tried = lags.flatMap((lag) => featuresAt(lag, taught, length)).sort((a, b) => b.t - a.t);
  const telling = tried.filter(({ t }) => t > TELLING_T).length;
  const features = tried.slice(0, Math.max(telling, FEWEST_FEATURES));
  const score = (centred: Float32Array): number =>
    features.reduce((sum, { at, lag, weight }) => sum + weight * valueOf(centred, at, lag), 0);

  const heldOut = examples.filter((_, index) => index % HELD_OUT === 0);
  const { toLogOdds, separation } = calibrate(
    heldOut.map(({ centred, swapped }) => ({ value: score(centred), swapped })),
  );
  return {
    logOdds: (centred) => toLogOdds(score(centred)),
    separation,
    telling,
    tried: tried.length,
  };
}

/** Checks at random times, and the counter that skips zeros, move the later steps. */
function isIrregular({ label }: Target): boolean {
  return label?.switches.verifyEvery === 'random' || label?.switches.counter === 'index';
}

/**
 * Double-and-always-add swaps twice in a step, by the bit: the first swap is read. A ladder swaps by the
 * XOR of two bits, and once more after its last step.
 */
export function stepSwaps(target: Target, arrivals: number[]): number[] {
  return isAlwaysAdd(target) ? arrivals.filter((_, index) => index % 2 === 0) : arrivals.slice(0, -1);
}

/** Whether each step of the twin swaps. */
export function ownSwaps(target: Target, format: ScalarFormat, stepCount: number): Int8Array {
  const scalar = ownScalar(format);
  return toBits(isAlwaysAdd(target) ? scalar : scalar ^ (scalar >> 1n), stepCount).reverse();
}

export async function learnSwaps(
  target: Target,
  format: ScalarFormat,
  distinguisher: Distinguisher,
): Promise<SwapReader> {
  const twin = await openTwin(target, format);
  const swap = swapFunction(target);
  const alwaysAdd = isAlwaysAdd(target);
  const [[own = [], steps = []], [arrivals = []]] = await Promise.all([
    arrivalsOf(twin, format, alwaysAdd ? [swap] : [swap, 'ladder_step']),
    arrivalsOf(target, format, [swap]),
  ]);
  const ownStarts = stepSwaps(target, own);
  const starts = stepSwaps(target, arrivals);
  const length = ((alwaysAdd ? own[1] : steps[0]) ?? 0) - (own[0] ?? 0);
  const truth = ownSwaps(target, format, ownStarts.length);

  const examples: Example[] = [];
  for await (const trace of twinTraces(twin)) {
    for (const [step, start] of ownStarts.entries()) {
      const centred = step >= UNUSUAL_STEPS && cut(trace, start, length);
      if (centred) examples.push({ centred, swapped: truth[step] ?? 0 });
    }
  }
  const shape = meanOf(examples.map(({ centred }) => centred));
  function centre(segment: Float32Array): Float32Array {
    for (let at = 0; at < length; at++) segment[at] = (segment[at] ?? 0) - (shape[at] ?? 0);
    return segment;
  }
  for (const { centred } of examples) centre(centred);
  const { logOdds, ...quality } = learn(examples, length, distinguisher);

  return {
    ...quality,
    stepCount: starts.length,
    read: (trace) =>
      Float64Array.from((isIrregular(target) ? follow : align)(trace, starts, shape), (start) => {
        const segment = cut(trace, start, length);
        return segment ? logOdds(centre(segment)) : NaN;
      }),
  };
}

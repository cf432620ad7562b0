// Learns on the twin which samples of an X448 step follow the limbs of the squares that begin a doubling.
import { LIMBS, type Point, type X448 } from '../../../../../wasm/crypto/x448/x448.ts';
import type { Target } from '../../../../core/target.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import { align, cut, meanOf, type Trace } from '../../../../techniques/segments.ts';
import { correlate } from '../../../../techniques/shapes.ts';
import { isAlwaysAdd, swapFunction } from '../../../curves/ladder-key.ts';
import { toBits } from '../../../curves/secret.ts';
import { arrivalsOf, openTwin, ownScalar, twinTraces } from '../../../curves/twin.ts';
import { X448_SCALARS } from '../../curve.ts';
import { alwaysAddDoublings, type Doublings, ladderDoublings, squaresOf, startLadder } from '../../walk.ts';

/** The limbs of (X + Z)^2, and then of (X - Z)^2. */
export const WATCHED_LIMBS = 2 * LIMBS;

/** Of a random limb's weight. All weights here are less this. */
export const MEAN_WEIGHT = 16;
const WEIGHT_VARIANCE = 8;

/** Chance gives no sample a correlation of this many standard errors, and weaker ones add little. */
const TELLING_Z = 5.5;
const WEAKEST_CORRELATION = 0.1;

/** The first points have limbs of zero, which are unlike any later ones. */
export const UNUSUAL_STEPS = 3;

/** The search for samples makes about this many products for each limb. */
const SEARCH_BUDGET = 4e6;

export interface LimbReader {
  /** The steps of the device's loop. */
  stepCount: number;
  /** For each bit from the highest, the weights measured in the doubling that it chose; or null, outside the trace. */
  read(trace: Trace): (Float32Array | null)[];
  /** What those correlate with the true weights, on the twin. */
  expected: number;
}

export function predictWeights(field: X448, doubled: Point): Float32Array {
  const weights = new Float32Array(WATCHED_LIMBS);
  for (const [index, square] of squaresOf(field, doubled).entries()) {
    for (let limb = 0; limb < LIMBS; limb++)
      weights[index * LIMBS + limb] = weightOfWord(square[limb] ?? 0) - MEAN_WEIGHT;
  }
  return weights;
}

export function startDoublings(target: Target, field: X448, input: Uint8Array): Doublings {
  return isAlwaysAdd(target) ? alwaysAddDoublings(field, input) : ladderDoublings(startLadder(field, input));
}

/** The samples that follow a limb, and the factors by which they add up to its weight. */
type Taps = { at: number; factor: number }[];

function findTaps(segments: Float32Array[], weights: Float32Array[], shape: Float64Array): Taps[] {
  const { length } = shape;
  const count = segments.length;
  const variances = meanOf(
    segments.map((segment) => segment.map((sample, at) => (sample - (shape[at] ?? 0)) ** 2)),
  );
  const least = Math.max(TELLING_Z / Math.sqrt(count), WEAKEST_CORRELATION);
  return Array.from({ length: WATCHED_LIMBS }, (_, limb) => {
    const mean = weights.reduce((sum, row) => sum + (row[limb] ?? 0), 0) / count;
    const products = new Float64Array(length);
    for (const [index, segment] of segments.entries()) {
      const weight = (weights[index]?.[limb] ?? 0) - mean;
      for (let at = 0; at < length; at++) products[at] = (products[at] ?? 0) + weight * (segment[at] ?? 0);
    }
    const fits = Array.from(products, (product, at) => {
      const slope = product / count / WEIGHT_VARIANCE;
      const variance = Math.max(variances[at] ?? 0, 1e-3);
      const correlation = slope * Math.sqrt(WEIGHT_VARIANCE / variance);
      return { at, slope, correlation, trust: 1 / (variance * Math.max(1 - correlation ** 2, 0.05)) };
    });
    const best = fits.reduce((a, b) => (b.correlation > a.correlation ? b : a));
    const kept = fits.filter((fit) => fit === best || fit.correlation > least);
    const total = kept.reduce((sum, { slope, trust }) => sum + slope ** 2 * trust, 0);
    return kept.map(({ at, slope, trust }) => ({ at, factor: (slope * trust) / total }));
  });
}

/**
 * A doubling is the last thing before a call of this function. Its distance from there is the same with
 * point randomisation, whose extra product comes earlier.
 */
function landmarkOf(target: Target): string {
  return isAlwaysAdd(target) ? 'add_base_point' : swapFunction(target);
}

export async function learnLimbs(target: Target, field: X448): Promise<LimbReader> {
  const twin = await openTwin(target, X448_SCALARS);
  const [[own = []], [arrivals = []]] = await Promise.all([
    arrivalsOf(twin, X448_SCALARS, [landmarkOf(target)]),
    arrivalsOf(target, X448_SCALARS, [landmarkOf(target)]),
  ]);
  const length = Math.floor(((own[2] ?? 0) - (own[1] ?? 0)) * (isAlwaysAdd(target) ? 0.3 : 0.45));
  const startsOf = (landmarks: number[]): number[] => landmarks.slice(1).map((landmark) => landmark - length);
  const bits = toBits(ownScalar(X448_SCALARS), 8 * X448_SCALARS.size).reverse();

  const [segments, weights]: [Float32Array[], Float32Array[]] = [[], []];
  for await (const trace of twinTraces(twin)) {
    let doublings = startDoublings(target, field, trace.input);
    // The last swap is reached by another path, a few cycles longer.
    for (const [step, start] of startsOf(own).slice(0, -1).entries()) {
      const bit = bits[step] ? 1 : 0;
      const segment = step >= UNUSUAL_STEPS && cut(trace, start, length);
      if (segment) {
        segments.push(segment);
        weights.push(predictWeights(field, doublings.choices[bit]));
      }
      doublings = doublings.next(bit);
    }
    if (segments.length * length > SEARCH_BUDGET / 2) break;
  }

  // The last quarter is kept out of the search, to measure the reader by.
  const taught = Math.floor(0.75 * segments.length);
  const shape = meanOf(segments);
  const taps = findTaps(segments.slice(0, taught), weights.slice(0, taught), shape);
  const measure = (samples: Trace['samples'], start = 0, scale = 1): Float32Array =>
    Float32Array.from(taps, (each) =>
      each.reduce(
        (sum, { at, factor }) => sum + factor * ((samples[start + at] ?? 0) / scale - (shape[at] ?? 0)),
        0,
      ),
    );

  return {
    stepCount: arrivals.length - Number(!isAlwaysAdd(target)),
    expected: correlate(
      weights.slice(taught),
      segments.slice(taught).map((segment) => measure(segment)),
    ),
    read: (trace) =>
      align(trace, startsOf(arrivals), shape).map((start) =>
        start >= 0 && start + length <= trace.samples.length
          ? measure(trace.samples, start, trace.scale)
          : null,
      ),
  };
}

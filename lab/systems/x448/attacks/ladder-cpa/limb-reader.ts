// Learns on a second device which samples of an X448 step follow the limbs of the squares that begin a doubling.
import { columnOf, itemAt, sumOf, upTo } from '../../../../../common/arrays.ts';
import { LIMBS, type Point, type X448 } from '../../../../../wasm/crypto/x448/x448.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { Target } from '../../../../core/target.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import { align, cut, meanSegment, type Trace, type Wave } from '../../../../techniques/segments.ts';
import { readTaps, type Tap } from '../../../../techniques/taps.ts';
import { addScaled, correlateCentred, gapsOf, meanOf } from '../../../../techniques/vectors.ts';
import { isAlwaysAdd, swapFunction } from '../../../curves/curve.ts';
import {
  debugLike,
  openUnprotected,
  ownScalar,
  profileTraces,
  UNUSUAL_STEPS,
} from '../../../curves/second-device.ts';
import { toBits } from '../../../curves/secret.ts';
import { X448_SCALARS } from '../../curve.ts';
import { alwaysAddDoublings, type Doublings, ladderDoublings, squaresOf, startLadder } from '../../walk.ts';

/** The limbs of (X + Z)^2, and then of (X - Z)^2. */
export const WATCHED_LIMBS = 2 * LIMBS;

/** The mean and the variance of a random limb's weight. Every weight here has had the mean taken from it. */
export const MEAN_WEIGHT = 16;
const WEIGHT_VARIANCE = 8;

/** Chance gives no sample a correlation of this many standard errors, and weaker ones add little. */
const TELLING_Z = 5.5;
const WEAKEST_CORRELATION = 0.1;

/** The search for samples makes about this many products for each limb. */
const SEARCH_BUDGET = 4e6;

export interface LimbReader {
  /** The steps of the device's loop. */
  stepCount: number;
  /** For each bit from the highest, the weights measured in the doubling that it chose; or null, outside the trace. */
  read(trace: Trace): (Float32Array | null)[];
  /** The correlation of those with the true weights, on the second device. */
  expected: number;
}

export function predictWeights(field: X448, doubled: Point): Float32Array {
  const weights = new Float32Array(WATCHED_LIMBS);
  for (const [index, square] of squaresOf(field, doubled).entries()) {
    for (let limb = 0; limb < LIMBS; limb++)
      weights[index * LIMBS + limb] = weightOfWord(square[limb] as number) - MEAN_WEIGHT;
  }
  return weights;
}

export function startDoublings(target: Target, field: X448, input: Uint8Array): Doublings {
  return isAlwaysAdd(target) ? alwaysAddDoublings(field, input) : ladderDoublings(startLadder(field, input));
}

/** For each limb, the samples that follow it. Each counts by the slope of its regression, over its noise. */
function findTaps(segments: Float32Array[], weights: Float32Array[], shape: Float64Array): Tap[][] {
  const count = segments.length;
  const variances = meanSegment(
    segments.map((segment) => segment.map((sample, at) => (sample - (shape[at] as number)) ** 2)),
  );
  const least = Math.max(TELLING_Z / Math.sqrt(count), WEAKEST_CORRELATION);
  return upTo(WATCHED_LIMBS).map((limb) => {
    const column = columnOf(weights, limb);
    const mean = meanOf(column);
    const products = new Float64Array(shape.length);
    for (const [index, segment] of segments.entries())
      addScaled(products, segment, itemAt(column, index) - mean);
    const fits = Array.from(products, (product, offset) => {
      const slope = product / count / WEIGHT_VARIANCE;
      const variance = Math.max(variances[offset] as number, 1e-3);
      const correlation = slope * Math.sqrt(WEIGHT_VARIANCE / variance);
      return { offset, slope, correlation, trust: 1 / (variance * Math.max(1 - correlation ** 2, 0.05)) };
    });
    const best = fits.reduce((a, b) => (b.correlation > a.correlation ? b : a));
    const kept = fits.filter((fit) => fit === best || fit.correlation > least);
    const total = sumOf(kept.map(({ slope, trust }) => slope ** 2 * trust));
    return kept.map(({ offset, slope, trust }) => ({ offset, factor: (slope * trust) / total }));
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
  const second = await openUnprotected(target);
  const name = landmarkOf(target);
  const [ownCall, timed] = await Promise.all([debugLike(second, name), debugLike(target, name)]);
  const own = stopsOf(ownCall, name);
  const arrivals = stopsOf(timed, name);
  const length = Math.floor(itemAt(gapsOf(own), 1) * (isAlwaysAdd(target) ? 0.3 : 0.45));
  const startsOf = (landmarks: number[]): number[] => landmarks.slice(1).map((landmark) => landmark - length);
  const bits = toBits(ownScalar(X448_SCALARS), 8 * X448_SCALARS.size).reverse();

  const segments: Float32Array[] = [];
  const weights: Float32Array[] = [];
  for await (const trace of profileTraces(second)) {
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
  const shape = meanSegment(segments);
  const taps = findTaps(segments.slice(0, taught), weights.slice(0, taught), shape);
  const measure = (wave: Wave, start: number): Float32Array =>
    Float32Array.from(taps, (each) => readTaps(each, wave, start, shape));

  return {
    stepCount: arrivals.length - Number(!isAlwaysAdd(target)),
    expected: correlateCentred(
      weights.slice(taught),
      segments.slice(taught).map((samples) => measure({ samples, scale: 1 }, 0)),
    ),
    read: (trace) =>
      align(trace, startsOf(arrivals), shape).map((start) =>
        start >= 0 && start + length <= trace.samples.length ? measure(trace, start) : null,
      ),
  };
}

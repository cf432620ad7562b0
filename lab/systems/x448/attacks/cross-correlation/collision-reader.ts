// Learns on the twin which samples of one X448 step show the same values as samples of the next: some
// pairs do if the swap between them kept the points, and others if it exchanged them. No value is ever
// computed, and the swap's own samples are not looked at.
import type { Range } from '../../../../../common/range.ts';
import type { Traces } from '../../../../../wasm/analysis/kernels.ts';
import type { Target } from '../../../../core/target.ts';
import type { Statistics } from '../../../../statistics/shared.ts';
import { debuggerOf } from '../../../../techniques/second-device.ts';
import { align, meanOf, type Trace } from '../../../../techniques/segments.ts';
import { isAlwaysAdd, swapFunction } from '../../../curves/ladder-key.ts';
import {
  calibrate,
  HELD_OUT,
  ownSwaps,
  stepSwaps,
  type SwapReader,
  UNUSUAL_STEPS,
} from '../../../curves/swap-reader.ts';
import { arrivalsOf, openTwin, twinTraces } from '../../../curves/twin.ts';
import { X448_SCALARS } from '../../curve.ts';

/** Chance gives one or two pairs the first z, which does no harm, and none the second. */
const USEFUL_Z = 4.5;
const TELLING_Z = 5.5;

/** Keeps a quotient finite where there is no noise. */
const LEAST_VARIANCE = 0.01;

/**
 * The share of an `add_subtract` that holds the loads of its operands, and how much of the end of a
 * product, in the same unit, holds the stores of its result.
 */
const SHARES = { m4: { loads: 1, stores: 1 / 3 }, portable: { loads: 1 / 3, stores: 1 / 5 } };

/** Sums over some pairs of samples: of their products, and of each side's squares. */
export type Sums = [both: number, earlier: number, later: number];

/** One step's sums, over the pairs that collide without a swap and over those that collide with one. */
export type Collisions = [kept: Sums, swapped: Sums];

export interface CollisionReader extends Omit<SwapReader, 'read'> {
  /** For each step in turn; null unless the trace holds both sides of its swap. */
  collide(trace: Trace): (Collisions | null)[];
  logOdds(collisions: Collisions): number;
}

export const correlationOf = ([both, earlier, later]: Sums): number => both / Math.sqrt(earlier * later) || 0;

/** Stretches of samples, counted from the start of a swap. */
type Stretches = Record<'before' | 'after', Range[]>;

/** Where a step has the points that it hands on, and where the next one takes them up. */
async function findStretches(twin: Target): Promise<Stretches & { starts: number[] }> {
  // The assembly is only in the M4's build.
  const { arrivals: assembly } = await debuggerOf(twin)({
    functions: /^m4_multiply$/,
    most: 0,
    isWithinWindow: true,
  });
  const field = 'm4_multiply' in assembly && twin.label?.switches.field === 'assembly' ? 'm4' : 'portable';
  const operations = ['add_subtract', 'multiply', 'square', 'subtract'].map((name) => `${field}_${name}`);
  const arrivals = await arrivalsOf(twin, X448_SCALARS, [swapFunction(twin), ...operations]);
  const starts = stepSwaps(twin, arrivals[0] ?? []);
  const [previous = 0, swap = 0, next = 0] = starts.slice(1);
  const near = arrivals.map((each) => each.filter((at) => at > previous && at < next).map((at) => at - swap));
  const [, sums = [], products = [], squares = []] = near;
  const endOf = (start: number): number => Math.min(...near.flat().filter((at) => at > start));

  const earlier = sums.filter((at) => at < 0);
  const later = sums.filter((at) => at > 0);
  const unit = endOf(later[0] ?? 0) - (later[0] ?? 0);
  const loads = (from = 0): Range => ({ from, to: from + Math.round(SHARES[field].loads * unit) });
  // The C squares by calling its product, and only that call is long enough to count.
  const results = [...products, ...squares]
    .filter((at) => at < 0 && endOf(at) - at > unit)
    .map(endOf)
    .sort((a, b) => a - b)
    .map((to) => ({ from: to - Math.round(SHARES[field].stores * unit), to }));

  // The accumulator goes into the addition, which ends in the candidate; then into the next addition and doubling.
  if (isAlwaysAdd(twin))
    return {
      starts,
      before: [loads(earlier.at(-3)), ...results.slice(-2)],
      after: [loads(later[0]), loads(later[3])],
    };
  // A ladder's two points are among its last seven products, and the next step begins by loading both.
  return { starts, before: results.slice(-7), after: [loads(later[0]), loads(later[1])] };
}

const offsetsOf = (ranges: Range[]): number[] =>
  ranges.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, index) => from + index));

function gather({ samples, scale }: Trace, start: number, offsets: number[]): Float32Array | null {
  if (start + (offsets[0] ?? 0) < 0 || start + (offsets.at(-1) ?? 0) >= samples.length) return null;
  const row = new Float32Array(offsets.length);
  for (let at = 0; at < row.length; at++) row[at] = (samples[start + (offsets[at] ?? 0)] ?? 0) / scale;
  return row;
}

interface Pair {
  earlier: number;
  later: number;
  /** How much more the two correlate after a swap than without one, in standard errors. */
  z: number;
}

function toBatch(rows: Float32Array[], width: number): Traces {
  const samples = new Float32Array(rows.length * width);
  for (const [index, row] of rows.entries()) samples.set(row, index * width);
  return { samples, count: rows.length, width };
}

/** `split` is the first column from after the swap. */
async function findPairs(statistics: Statistics, piles: Float32Array[][], split: number): Promise<Pair[]> {
  const width = piles[0]?.[0]?.length ?? 0;
  const error = Math.sqrt(piles.reduce((sum, rows) => sum + 1 / rows.length, 0));
  const gaps = new Float32Array(split * width);
  for (const [swapped, rows] of piles.entries()) {
    const { matrix, means } = await statistics.covariance(width, [toBatch(rows, width)]);
    const spreads = means.map((_, at) => Math.sqrt(Math.max(matrix[at * width + at] ?? 0, LEAST_VARIANCE)));
    for (let earlier = 0; earlier < split; earlier++) {
      const factor = (swapped ? 1 : -1) / error / (spreads[earlier] ?? 1);
      for (let later = split, at = earlier * width + split; later < width; later++, at++)
        gaps[at] = (gaps[at] ?? 0) + (factor * (matrix[at] ?? 0)) / (spreads[later] ?? 1);
    }
  }
  const pairs: Pair[] = [];
  gaps.forEach((z, at) => {
    if (Math.abs(z) > USEFUL_Z) pairs.push({ earlier: Math.floor(at / width), later: at % width, z });
  });
  return pairs;
}

export async function learnCollisions(target: Target, statistics: Statistics): Promise<CollisionReader> {
  // Since nothing is computed, the twin may randomise its points, and so have the same steps as the victim.
  const twin = await openTwin(target, X448_SCALARS, ['randomizePoint']);
  const [{ before, after, starts: ownStarts }, [arrivals = []]] = await Promise.all([
    findStretches(twin),
    arrivalsOf(target, X448_SCALARS, [swapFunction(target)]),
  ]);
  const offsets = offsetsOf([...before, ...after]);
  const split = offsetsOf(before).length;
  const truth = ownSwaps(target, X448_SCALARS, ownStarts.length);

  const examples: { row: Float32Array; swapped: number }[] = [];
  for await (const trace of twinTraces(twin)) {
    for (const [step, start] of ownStarts.slice(0, -1).entries()) {
      const row = step >= UNUSUAL_STEPS && gather(trace, start, offsets);
      if (row) examples.push({ row, swapped: truth[step] ?? 0 });
    }
  }
  const shape = meanOf(examples.map(({ row }) => row));
  const taught = examples.filter((_, index) => index % HELD_OUT !== 0);
  const piles = [0, 1].map((kind) => taught.filter(({ swapped }) => swapped === kind).map(({ row }) => row));
  const pairs = await findPairs(statistics, piles, split);

  function collisionsOf(row: Float32Array): Collisions {
    const collisions: Collisions = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (const { earlier, later, z } of pairs) {
      const x = (row[earlier] ?? 0) - (shape[earlier] ?? 0);
      const y = (row[later] ?? 0) - (shape[later] ?? 0);
      const sums = collisions[z > 0 ? 1 : 0];
      const weight = Math.abs(z);
      sums[0] += weight * x * y;
      sums[1] += weight * x * x;
      sums[2] += weight * y * y;
    }
    return collisions;
  }
  const score = ([kept, swapped]: Collisions): number => correlationOf(swapped) - correlationOf(kept);
  const heldOut = examples.filter((_, index) => index % HELD_OUT === 0);
  const { toLogOdds, separation } = calibrate(
    heldOut.map(({ row, swapped }) => ({ value: score(collisionsOf(row)), swapped })),
  );

  const starts = stepSwaps(target, arrivals);
  const { from = 0, to = 0 } = after[0] ?? {};
  const landmarks = starts.map((start) => start + from);
  const landmark = shape.subarray(split, split + to - from);
  // No step comes before a ladder's first swap, and none after always-add's last.
  const lonely = isAlwaysAdd(target) ? starts.length - 1 : 0;
  return {
    stepCount: starts.length,
    separation,
    telling: pairs.filter(({ z }) => Math.abs(z) > TELLING_Z).length,
    tried: split * (offsets.length - split),
    logOdds: (collisions) => toLogOdds(score(collisions)),
    collide: (trace) =>
      align(trace, landmarks, landmark).map((found, step) => {
        const row = step !== lonely && gather(trace, found - from, offsets);
        return row ? collisionsOf(row) : null;
      }),
  };
}

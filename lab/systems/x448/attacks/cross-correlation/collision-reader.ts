// Learns on a second device which samples of one X448 step show the same values as samples of the next: some
// pairs do if the swap between them kept the points, and others if it exchanged them. No value is ever
// computed, and the swap's own samples are not looked at.
import { itemAt } from '../../../../../common/arrays.ts';
import { numbersIn, type Range } from '../../../../../common/range.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { Target } from '../../../../core/target.ts';
import type { Statistics } from '../../../../statistics/shared.ts';
import { debuggerOf } from '../../../../techniques/access.ts';
import { findCollidingPairs } from '../../../../techniques/collisions.ts';
import { calibrate } from '../../../../techniques/discriminant.ts';
import { align, meanSegment, type Segment, type Trace } from '../../../../techniques/segments.ts';
import { isAlwaysAdd, swapFunction } from '../../../curves/curve.ts';
import { debugLike, openUnprotected } from '../../../curves/second-device.ts';
import { stepSwaps, swapExamples, type SwapReader } from '../../../curves/swap-reader.ts';

/** Chance gives no pair a z of this size. */
const TELLING_Z = 5.5;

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

export const correlationOfSums = ([both, earlier, later]: Sums): number =>
  both / Math.sqrt(earlier * later) || 0;

/** Stretches of samples, counted from the start of a swap. */
type Stretches = Record<'before' | 'after', Range[]>;

/** Where a step has the points that it hands on, and where the next one takes them up. */
async function findStretches(second: Target): Promise<Stretches & { starts: number[] }> {
  // The assembly is only in the M4's build.
  const { arrivals: assembly } = await debuggerOf(second)({
    functions: /^m4_multiply$/,
    most: 0,
    isWithinWindow: true,
  });
  const field = 'm4_multiply' in assembly && second.label?.switches.field === 'assembly' ? 'm4' : 'portable';
  const operations = ['add_subtract', 'multiply', 'square', 'subtract'].map((name) => `${field}_${name}`);
  const functions = [swapFunction(second), ...operations];
  const debugged = await debugLike(second, ...functions);
  const starts = stepSwaps(second, debugged);
  // The third swap serves as the example, with the steps on either side of it.
  const [, previous, swap, next] = starts as [number, number, number, number];
  const near = functions.map((name) =>
    stopsOf(debugged, name)
      .filter((at) => at > previous && at < next)
      .map((at) => at - swap),
  );
  const [, sums, products, squares] = near as [number[], number[], number[], number[]];
  const endOf = (start: number): number => Math.min(...near.flat().filter((at) => at > start));

  const earlier = sums.filter((at) => at < 0);
  const later = sums.filter((at) => at > 0);
  const unit = endOf(itemAt(later, 0)) - itemAt(later, 0);
  const loads = (from: number): Range => ({ from, to: from + Math.round(SHARES[field].loads * unit) });
  // The C squares by calling its product, and only that call is long enough to count.
  const results = [...products, ...squares]
    .filter((at) => at < 0 && endOf(at) - at > unit)
    .map(endOf)
    .sort((a, b) => a - b)
    .map((to) => ({ from: to - Math.round(SHARES[field].stores * unit), to }));

  // The accumulator goes into the addition, which ends in the candidate; then into the next addition and doubling.
  if (isAlwaysAdd(second))
    return {
      starts,
      before: [loads(itemAt(earlier, earlier.length - 3)), ...results.slice(-2)],
      after: [loads(itemAt(later, 0)), loads(itemAt(later, 3))],
    };
  // A ladder's two points are among its last seven products, and the next step begins by loading both.
  return { starts, before: results.slice(-7), after: later.slice(0, 2).map(loads) };
}

/** The samples at these offsets, in leaked bits. Null if the trace does not hold them all. */
function gather({ samples, scale }: Trace, start: number, offsets: number[]): Segment {
  if (start + itemAt(offsets, 0) < 0 || start + itemAt(offsets, offsets.length - 1) >= samples.length)
    return null;
  const row = new Float32Array(offsets.length);
  for (let at = 0; at < row.length; at++)
    row[at] = (samples[start + (offsets[at] as number)] as number) / scale;
  return row;
}

export async function learnCollisions(target: Target, statistics: Statistics): Promise<CollisionReader> {
  // Since nothing is computed, the second device may randomise its points, and so have the victim's steps.
  const second = await openUnprotected(target, ['randomizePoint']);
  const [{ before, after, starts: ownStarts }, timed] = await Promise.all([
    findStretches(second),
    debugLike(target, swapFunction(target)),
  ]);
  const offsets = [...before, ...after].flatMap(numbersIn);
  const split = before.flatMap(numbersIn).length;
  // No whole step follows the last swap.
  const examples = await swapExamples(second, ownStarts, (trace, start) =>
    start === ownStarts.at(-1) ? null : gather(trace, start, offsets),
  );
  const shape = meanSegment(examples.map(({ segment }) => segment));
  const pairs = await findCollidingPairs(statistics, examples, split);

  function collisionsOf(row: Float32Array): Collisions {
    const collisions: Collisions = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (const { earlier, later, z } of pairs) {
      const x = (row[earlier] as number) - (shape[earlier] as number);
      const y = (row[later] as number) - (shape[later] as number);
      const sums = collisions[z > 0 ? 1 : 0];
      const weight = Math.abs(z);
      sums[0] += weight * x * y;
      sums[1] += weight * x * x;
      sums[2] += weight * y * y;
    }
    return collisions;
  }
  const score = ([kept, swapped]: Collisions): number => correlationOfSums(swapped) - correlationOfSums(kept);
  const { toLogOdds, separation } = calibrate(examples, (row) => score(collisionsOf(row)));

  const starts = stepSwaps(target, timed);
  const { from, to } = itemAt(after, 0);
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

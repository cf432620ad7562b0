// Cuts a trace of P-256 into its point operations. What they look like comes from one trace of the
// attacker's own device, on which a debugger says where each begins.
import { itemAt } from '../../../common/arrays.ts';
import { clamp } from '../../../common/numbers.ts';
import { type Arrival, stopsOf } from '../../core/second-device.ts';
import type { SecondDevice, Target } from '../../core/target.ts';
import { debuggerOf } from '../../techniques/access.ts';
import { firstTrace, type Trace, type Wave } from '../../techniques/segments.ts';
import { bestMatch, findShape, learnShape, LEAST_STRENGTH, type Shape } from '../../techniques/shapes.ts';
import { gapsOf } from '../../techniques/vectors.ts';
import { variantOf } from '../curves/curve.ts';
import { ownScalar } from '../curves/second-device.ts';
import { toKey } from '../curves/secret.ts';
import { P256_SCALARS } from './curve.ts';

/** The second device's key. It has a few leading zeros, to time the loop's way past them. */
export const OWN_SCALAR = ownScalar(P256_SCALARS) >> 4n;

/** The second device's switches, with which its values and its timing can be foreseen. Its operations stay the same. */
const PLAIN = { blindScalar: 'false', blindPoint: 'false', randomizePoint: 'false', verifyEvery: '0' };

export interface Operation extends Shape {
  /** Where it ran in the attacker's own trace. */
  starts: number[];
  /** The key bit of each of those turns. For a uniform block, 1 if it was an addition. */
  bits: number[];
}

/** What the second device has shown. `own` is its trace. */
export interface Profile {
  own: Trace;
  ownCoordinates: string;
  isUniform: boolean;
  /** On the uniform device this is the one block, which both doubles and adds. */
  doubling: Operation;
  addition: Operation | null;
  /** About where the first doubling starts. */
  opening: number;
  /** The cycles that there may be from one doubling to the next, the fewest first. */
  turnLengths: number[];
  /** Null unless a turn's length gives its bit away. */
  bitOfLength: ((length: number) => number) | null;
  /** The place of the scalar's leading 1, from how long the loop took to reach its first doubling. */
  topBit(firstDoubling: number): number;
}

const next = (later: Arrival[], { cycle }: Arrival): Arrival | undefined =>
  later.find((each) => each.cycle > cycle);

/** Each turn ends with a call of count_bit(index, bit, done). An operation after the last turn counts as a 0. */
const bitsOf = (arrivals: Arrival[], counts: Arrival[] = []): number[] =>
  arrivals.map((each) => next(counts, each)?.registers[1] ?? 0);

/** `marks` are all the arrivals, in order. */
function learnOperation(own: Wave, arrivals: Arrival[], counts: Arrival[], marks: Arrival[]): Operation {
  const length = Math.min(...arrivals.map((each) => (next(marks, each)?.cycle ?? Infinity) - each.cycle));
  const starts = arrivals.map(({ cycle }) => cycle - itemAt(marks, 0).cycle);
  return { ...learnShape(own, starts, length), starts, bits: bitsOf(arrivals, counts) };
}

function learnLengths(lengths: number[], bits: number[]): Profile['bitOfLength'] {
  const lengthsOf = (bit: number): Set<number> => new Set(lengths.filter((_, turn) => bits[turn] === bit));
  const zeros = lengthsOf(0);
  const ones = lengthsOf(1);
  if (lengths.some((length) => zeros.has(length) && ones.has(length))) return null;
  // A rare kind of turn, such as one with a check, may have been seen with a 0 only.
  const extra = Math.min(...ones) - Math.min(...zeros);
  return (length) => Number(ones.has(length) || (!zeros.has(length) && zeros.has(length - extra)));
}

export const NO_DOUBLING = 'Nothing in the trace has the shape of a doubling.';
const STARTS_LATE = 'The window starts after the loop has begun, so the scalar’s first bits are not in it.';
const TOO_NOISY =
  'There is too much noise: even on the attacker’s own device, a doubling cannot be told from the code around it.';

/** Learns the operations on a second device. If they cannot be found in this target's traces, it gives the reason. */
export async function profileOperations(target: Target, attack: string): Promise<Profile | string> {
  const key = toKey(P256_SCALARS, OWN_SCALAR);
  // An affine loop runs the projective operations, with a long inversion after each turn.
  const coordinates = target.label?.switches.coordinates === 'jacobian' ? 'jacobian' : 'projective';
  const debug = debuggerOf(target, attack);
  const second = await (target.secondDevice as SecondDevice).open({
    key,
    switches: { ...PLAIN, coordinates },
  });
  const own = await firstTrace(second);
  const variant = variantOf(target);
  const isUniform = variant === 'uniform';
  const double = isUniform ? 'uniform_block' : 'point_double';

  const functions = [double, 'count_bit', 'point_add', `${variant}_loop`];
  const { arrivals } = await debuggerOf(second)({ key, input: own.input, functions });
  const { [double]: doublings = [], count_bit: counts = [], point_add: additions = [] } = arrivals;
  const marks = Object.values(arrivals)
    .flat()
    .sort((a, b) => a.cycle - b.cycle);
  const doubling = learnOperation(own, doublings, counts, marks);
  if (doubling.strength < LEAST_STRENGTH) return TOO_NOISY;
  const addition = isUniform ? null : learnOperation(own, additions, counts, marks);

  // The time between operations depends on the switches, so it is taken with the victim's.
  const timed = await debug({ key, input: own.input, functions: [double, 'count_bit'] });
  const cycles = stopsOf(timed, double);
  const opening = itemAt(cycles, 0);
  if (opening < 0) return STARTS_LATE;
  const cyclesPerZero = itemAt(counts, 1).cycle - itemAt(counts, 0).cycle;
  return {
    own,
    ownCoordinates: coordinates,
    isUniform,
    doubling,
    addition,
    opening,
    bitOfLength: learnLengths(gapsOf(cycles), bitsOf(timed.arrivals[double] ?? [], timed.arrivals.count_bit)),
    turnLengths: [...new Set(gapsOf(cycles))].sort((a, b) => a - b),
    topBit(first) {
      const top = OWN_SCALAR.toString(2).length - 1 - Math.round((first - opening) / cyclesPerZero);
      return clamp(top, 0, 255);
    },
  };
}

/** Where each doubling starts, up to the first that is missing. */
export function findDoublings(
  wave: Wave,
  { doubling, turnLengths, opening }: Profile,
  most = Infinity,
): number[] {
  const shortest = Math.min(...turnLengths);
  const longest = Math.max(...turnLengths);
  const search = (from: number): number | undefined =>
    findShape(wave, doubling, { from, to: from + 2 * longest });
  const starts: number[] = [];
  let start = search(opening - (doubling.length >> 1));
  while (start !== undefined) {
    starts.push(start);
    if (starts.length >= most) break;
    const last: number = start;
    const likely = turnLengths.map((length) => last + length);
    start = bestMatch(wave, doubling, likely) ?? search(last + shortest - (doubling.length >> 3));
  }
  return starts;
}

/** Samples that are sure to hold the first so many doublings. */
export const samplesFor = ({ opening, turnLengths }: Profile, count: number): number =>
  opening + (count + 1) * Math.max(...turnLengths);

/** Which doubling, or which uniform block, doubles the multiple of P that these bits after the leading 1 give. */
export function turnAfter(read: number[], { isUniform }: Profile): number {
  return read.length + (isUniform ? read.filter(Boolean).length : 0);
}

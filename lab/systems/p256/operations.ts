// Cuts a trace of P-256 into its point operations. What they look like comes from one trace of the
// attacker's own device, on which a debugger says where each begins.
import { UserError } from '../../../common/errors.ts';
import type { Arrival } from '../../core/second-device.ts';
import type { SecondDevice, Session, Target } from '../../core/target.ts';
import { debuggerOf } from '../../techniques/second-device.ts';
import { firstTrace, gapsOf, type Trace } from '../../techniques/segments.ts';
import {
  bestMatch,
  findShape,
  learnShape,
  LEAST_STRENGTH,
  type Shape,
  type Wave,
} from '../../techniques/shapes.ts';
import { variantOf } from '../curves/curve.ts';
import { toKey } from '../curves/secret.ts';
import { ownScalar } from '../curves/twin.ts';
import { P256_SCALARS } from './curve.ts';

/** It has a few leading zeros, to time the loop's way past them. */
export const OWN_SCALAR = ownScalar(P256_SCALARS) >> 4n;

/** On the attacker's own device, so that its values and its timing can be foreseen. The operations stay the same. */
const PLAIN = { blindScalar: 'false', blindPoint: 'false', randomizePoint: 'false', verifyEvery: '0' };

export interface Operation extends Shape {
  /** Where it ran in the attacker's own trace. */
  starts: number[];
  /** The key bit of each of those turns. For a uniform block, 1 if it was an addition. */
  bits: number[];
}

export interface Study {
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

/** Each turn ends with a call of count_bit(index, bit, done). */
const bitsOf = (arrivals: Arrival[], counts: Arrival[] = []): number[] =>
  arrivals.map((each) => next(counts, each)?.registers[1] ?? 0);

/** `marks` are all the arrivals, in order. */
function learnOperation(own: Wave, arrivals: Arrival[], counts: Arrival[], marks: Arrival[]): Operation {
  const length = Math.min(...arrivals.map((each) => (next(marks, each)?.cycle ?? Infinity) - each.cycle));
  const starts = arrivals.map(({ cycle }) => cycle - (marks[0]?.cycle ?? 0));
  return { ...learnShape(own, starts, length), starts, bits: bitsOf(arrivals, counts) };
}

function learnLengths(lengths: number[], bits: number[]): Study['bitOfLength'] {
  const lengthsOf = (bit: number): Set<number> => new Set(lengths.filter((_, turn) => bits[turn] === bit));
  const zeros = lengthsOf(0);
  const ones = lengthsOf(1);
  if (lengths.some((length) => zeros.has(length) && ones.has(length))) return null;
  // A rare kind of turn, such as one with a check, may have been rehearsed with a 0 only.
  const extra = Math.min(...ones) - Math.min(...zeros);
  return (length) => Number(ones.has(length) || (!zeros.has(length) && zeros.has(length - extra)));
}

export const NO_DOUBLING = 'Nothing in the trace has the shape of a doubling.';
const STARTS_LATE = 'The window starts after the loop has begun, so the scalar’s first bits are not in it.';
const TOO_NOISY =
  'There is too much noise: even on the attacker’s own device, a doubling cannot be told from the code around it.';

/** Gives the reason, if the operations cannot be found in this target's traces. */
export async function studyOperations(target: Target, attack: string): Promise<Study | string> {
  const key = toKey(P256_SCALARS, OWN_SCALAR);
  // An affine loop runs the projective operations, with a long inversion after each turn.
  const coordinates = target.label?.switches.coordinates === 'jacobian' ? 'jacobian' : 'projective';
  const debug = debuggerOf(target, attack);
  const twin = await (target.secondDevice as SecondDevice).open({ key, switches: { ...PLAIN, coordinates } });
  const own = await firstTrace(twin);
  const variant = variantOf(target);
  const isUniform = variant === 'uniform';
  const double = isUniform ? 'uniform_block' : 'point_double';

  const functions = [double, 'count_bit', 'point_add', `${variant}_loop`];
  const { arrivals } = await debuggerOf(twin)({ key, input: own.input, functions });
  const [doublings = [], counts = [], additions = []] = functions.map((name) => arrivals[name]);
  const marks = Object.values(arrivals)
    .flat()
    .sort((a, b) => a.cycle - b.cycle);
  const doubling = learnOperation(own, doublings, counts, marks);
  if (doubling.strength < LEAST_STRENGTH) return TOO_NOISY;
  const addition = isUniform ? null : learnOperation(own, additions, counts, marks);

  // The time between operations depends on the switches, so it is taken with the victim's.
  const timed = await debug({ key, input: own.input, functions: [double, 'count_bit'] });
  const cycles = (timed.arrivals[double] ?? []).map(({ cycle }) => cycle - timed.origin);
  const [opening = 0] = cycles;
  if (opening < 0) return STARTS_LATE;
  const [cyclesPerZero = 1] = gapsOf(counts.map(({ cycle }) => cycle));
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
      return Math.max(0, Math.min(255, top));
    },
  };
}

/** Where each doubling starts, up to the first that is missing. */
export function findDoublings(
  wave: Wave,
  { doubling, turnLengths, opening }: Study,
  most = Infinity,
): number[] {
  const shortest = turnLengths[0] ?? 0;
  const longest = turnLengths.at(-1) ?? 0;
  const search = (from: number): number | undefined =>
    findShape(wave, doubling, { from, to: from + 2 * longest });
  const starts: number[] = [];
  let start = search(opening - (doubling.length >> 1));
  while (start !== undefined && starts.push(start) < most) {
    const likely = turnLengths.map((length) => length + (start ?? 0));
    start = bestMatch(wave, doubling, likely) ?? search(start + shortest - (doubling.length >> 3));
  }
  return starts;
}

/** Samples that are sure to hold the first so many doublings. */
export const samplesFor = ({ opening, turnLengths }: Study, count: number): number =>
  opening + (count + 1) * Math.max(...turnLengths);

/** Which doubling, or which uniform block, doubles the multiple of P that these bits after the leading 1 give. */
export function turnAfter(read: number[], { isUniform }: Study): number {
  return read.length + (isUniform ? read.filter(Boolean).length : 0);
}

export async function sessionOf(target: Target, attack: string): Promise<Session> {
  if (target.session) return target.session();
  throw new UserError(`${attack} chooses its points, so it needs a device. A file of traces cannot answer.`);
}

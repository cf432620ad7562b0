// The zero-value point attack (Goubin, 2003). P-256 has a point with x = 0, and X is then 0 in every
// form of it. Sent that point divided by m, the device comes upon it exactly if its scalar begins with m.
import { Field, invert } from '@noble/curves/abstract/modular.js';
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Session } from '../../../../core/target.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint } from '../../../../techniques/evidence.ts';
import type { Wave } from '../../../../techniques/segments.ts';
import { deviationOf, meanOf } from '../../../../techniques/vectors.ts';
import {
  CONFIRMED,
  describeSpent,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  startingBits,
} from '../../../curves/secret.ts';
import { P256, P256_FIRMWARE, P256_SCALARS } from '../../curve.ts';
import {
  findDoublings,
  NO_DOUBLING,
  type Profile,
  profileOperations,
  samplesFor,
  turnAfter,
} from '../../operations.ts';
import { FIRST_BITS } from '../../reach.ts';
import { completeKey, placeBits, scalarOf, type Steps, withLastStep } from '../../reading.ts';
import type { attack } from './attack.ts';

/** Every doubling opens by squaring X, which takes at least this share of it. */
const SQUARING_SHARE = 1 / 20;
/** How far a zero lies below ordinary values, in their standard deviations. */
const MARGIN = 6;
/** A 0 is read from the lack of a dip, so a run of this many is put to the test. */
const MOST_UNTESTED = 4;
/** By chance, a blinded scalar may begin with the few bits that were guessed. */
const MOST_CHANCE_BITS = 8;

const METHOD: ScalarMethod = {
  format: P256_SCALARS,
  spent: 'calls',
  guessed: 'That the next bit is 1. With m the bits up to it, the input is the point (0, √b) divided by m.',
  predicted: 'If so, the next doubling squares an X of 0, and its power dips.',
};

const AXES: PlotAxes = {
  title: 'The power of squaring X, after each guess',
  xName: 'key bit (position)',
  yName: 'mean power (leaked bits)',
  classNames: ['no dip', 'a dip: the guess is right'],
};

const NO_ZERO =
  'The zero came for neither value of a bit. The device does not pass through the multiples of the input that its key gives: the scalar or the point is blinded.';

/** The input of which the m-th multiple has x = 0. */
async function inputFor(multiple: bigint): Promise<Uint8Array> {
  const { p256 } = await import('@noble/curves/nist.js');
  const special = p256.Point.fromAffine({ x: 0n, y: Field(P256.prime).sqrt(P256.b) });
  return P256_FIRMWARE.encode(special.multiplyUnsafe(invert(multiple, P256_SCALARS.order)).toAffine());
}

/** Asks the device whether its scalar begins with some bits. */
class Oracle {
  readonly points: PlotPoint[] = [];
  readonly threshold: number;
  /** The place of the scalar's leading 1, once a doubling has been seen. */
  top?: number;

  constructor(
    private readonly session: Session,
    private readonly profile: Profile,
  ) {
    const ordinary = profile.doubling.starts.map((start) => this.levelAt(profile.own, start));
    this.threshold = meanOf(ordinary) - MARGIN * deviationOf(ordinary);
  }

  private levelAt({ samples, scale }: Wave, start: number): number {
    return meanOf(samples.subarray(start, start + SQUARING_SHARE * this.profile.doubling.length)) / scale;
  }

  /** Whether `bits` follow the scalar's leading 1. There is no answer if no doubling comes after them. */
  async begins(bits: number[]): Promise<boolean | undefined> {
    const { session, profile } = this;
    const turn = turnAfter(bits, profile);
    const { samples } = await session.call(await inputFor(scalarOf(bits)), samplesFor(profile, turn + 1));
    const wave = { samples, scale: 1 };
    const starts = findDoublings(wave, profile, turn + 1);
    const start = starts[turn];
    if (starts.length === 0) return undefined;
    this.top ??= profile.topBit(itemAt(starts, 0));
    if (start === undefined) return undefined;
    const level = this.levelAt(wave, start);
    this.points.push([this.top - bits.length, level, Number(level < this.threshold)]);
    return level < this.threshold;
  }
}

async function* steps({ target, pace, options }: AttackContext<typeof attack>): Steps {
  const session = await requireSession(target);
  const profile = await profileOperations(target, 'zero-value');
  if (typeof profile === 'string') return scalarStep(METHOD, 0, profile);
  const oracle = new Oracle(session, profile);
  const wanted = options.reach === 'all' ? Infinity : FIRST_BITS - 1;
  const read: number[] = [];
  // How many of those bits a dip has proved.
  let proved = 0;
  let calls = 0;
  const bits = (): Int8Array =>
    proved > 0 ? placeBits(oracle.top as number, read.slice(0, proved)) : startingBits(P256_SCALARS);
  const step = (explanation: string, rest?: Partial<ScalarStep>): ScalarStep =>
    scalarStep(METHOD, calls, explanation, {
      bits: bits(),
      evidence: [plot({ ...AXES, threshold: oracle.threshold }, oracle.points)],
      findings: [{ calls, dips: oracle.points.filter(([, , dipped]) => dipped).length }],
      ...rest,
    });

  while (proved < wanted) {
    if (calls === target.traceCount) return step(describeSpent(calls, bits()));
    const isTest = read.length === wanted || read.length - proved >= MOST_UNTESTED;
    const dipped = await oracle.begins(isTest ? read : [...read, 1]);
    calls++;
    if (dipped === undefined) {
      // No doubling follows the last bit, and on the uniform device the last two may be in doubt.
      const key = await completeKey(target, read, 2);
      if (key) return step(`The zero came just where these bits put it. ${CONFIRMED}`, { key });
      return step(
        oracle.top === undefined
          ? NO_DOUBLING
          : `${NOT_CONFIRMED} The window ends before the loop does, or the noise has hidden a doubling.`,
      );
    }
    if (isTest && !dipped) {
      if (proved <= MOST_CHANCE_BITS) proved = 0;
      return step(
        proved > 0 ? 'The zero came for neither value of a bit, so the noise has hidden a dip.' : NO_ZERO,
      );
    }
    if (!isTest) read.push(Number(dipped));
    if (dipped) proved = read.length;
    if (pace !== 'watched' || proved === wanted) continue;
    const progress = Math.min(0.99, read.length / Math.min(wanted, 256));
    const guess = scalarOf(isTest ? read : [...read.slice(0, -1), 1]).toString(2);
    const ending = guess.length > FIRST_BITS ? `…${guess.slice(-FIRST_BITS)}` : guess;
    yield step(`${dipped ? 'A dip: the scalar begins' : 'No dip: the scalar does not begin'} ${ending}.`, {
      progress,
    });
  }
  return step(
    `The key begins ${scalarOf(read).toString(2)} in binary. A dip proved these ${FIRST_BITS} bits, and the attack stops there, so the whole key is not confirmed.`,
    { success: true },
  );
}

export const run = withLastStep(steps);

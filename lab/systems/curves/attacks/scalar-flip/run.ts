// Bao and others' bit flip. Flipping bit j takes 2^j from the scalar if it was 1, and adds it if it was 0.
// So the right output less the faulty one is +[2^j]P or -[2^j]P. Every point on the way is on the curve.
import { itemAt } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { type ScalarStep, UNKNOWN_BIT } from '../../../../core/steps.ts';
import type { Answer } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { add, doublings, negate, type Point } from '../../affine.ts';
import {
  attackByFaults,
  BIT_AXIS,
  type FaultSession,
  type FaultSteps,
  gave,
  isZeros,
  TIME_AXES,
} from '../../fault-session.ts';
import { describeStruck } from '../../options.ts';
import { checkForBlind } from '../../short-blind.ts';
import type { attack } from './attack.ts';
import { readByTime } from './by-time.ts';

const CLASSES = ['read as 0', 'read as 1', 'no match'];
const NO_MATCH = 2;
const BITS_PER_STEP = 8;
/** The attack gives up if none of so many flips match. Against a count of the ones, only half of all pairs do. */
const OPENING = { single: 16, pair: 32 };

/** Matches faulty outputs against the points that flips can give. */
class FlipMatcher {
  private readonly powers: Point[];
  /** The right output. An x alone leaves two points, until the flip of a known bit has told them apart. */
  private rights: Point[];
  private highestAnswered = -1;

  constructor(
    private readonly session: FaultSession,
    clean: Answer,
  ) {
    const { firmware, bits } = session;
    this.powers = doublings(firmware.curve, firmware.base, bits.length);
    this.rights = firmware.decode(clean.output ?? new Uint8Array());
  }

  /** Locks in the bits at these positions, if just one set of values explains the answer. */
  read(positions: number[], answer: Answer): boolean {
    const { firmware, bits } = this.session;
    const highest = Math.max(...positions);
    if (answer.output) this.highestAnswered = Math.max(this.highestAnswered, highest);
    // A 1 far above a very short key makes the call so long that it is given up. So that bit was 0.
    else if (positions.length === 1 && highest > this.highestAnswered) {
      bits[highest] = 0;
      return true;
    }
    let hypotheses = this.rights.map((right) => ({ right, point: right, values: [] as number[] }));
    for (const position of positions) {
      const power = itemAt(this.powers, position);
      const possible = [0, 1].filter((bit) => bits[position] !== 1 - bit);
      hypotheses = hypotheses.flatMap(({ right, point, values }) =>
        possible.map((bit) => ({
          right,
          point: add(firmware.curve, point, bit ? negate(firmware.curve, power) : power),
          values: [...values, bit],
        })),
      );
    }
    const [match, rival] = hypotheses.filter(({ point }) => point && gave(answer, firmware.encode(point)));
    if (!match || rival) return false;
    this.rights = [match.right];
    for (const [index, position] of positions.entries()) bits[position] = itemAt(match.values, index);
    return true;
  }
}

function explainRefusal(answers: Answer[], clean: Answer): string {
  const all = `All ${answers.length} faulted calls gave`;
  if (answers.every(isZeros)) return `${all} zeros: the device noticed, and kept its result back.`;
  if (answers.every((answer) => gave(answer, clean.output)))
    return `${all} the right output: the device noticed and computed again, or the faults missed.`;
  return `None of ${answers.length} outputs differs from the right one by the multiple of P that a flip would add. The device noticed and gave a random point, or it multiplies a blinded point.`;
}

async function* readBits(session: FaultSession, inPairs: boolean, strike?: string): FaultSteps {
  const { bits } = session;
  const differences = session.addPlot({
    title: 'The right output less the faulty one',
    xName: BIT_AXIS,
    yName: 'Difference (in units of [2^j]P)',
    classNames: CLASSES,
  });
  const times = session.addPlot({ ...TIME_AXES, classNames: CLASSES });

  const clean = await session.cleanCall();
  const flip = await session.aimAtScalar('flip', strike);
  const matcher = new FlipMatcher(session, clean);
  /** The highest bit that may be 1. Clamping fixes it, so its flip settles the sign of the right output. */
  const anchor = bits.findLastIndex((bit) => bit !== 0);
  const queue = [...(inPairs ? [] : [anchor]), ...session.unread.filter((position) => position !== anchor)];
  const flipped = (position: number): number[] => (inPairs ? [anchor, position] : [position]);
  const unmatched = new Map<number, Answer>();
  let matches = 0;

  async function* readAll(positions: number[]): AsyncGenerator<string, void> {
    for (let done = 0; done < positions.length;) {
      const some = positions.slice(done, done + BITS_PER_STEP);
      const answers = await session.inject(some.map((position) => flipped(position).map(flip)));
      const before = matches;
      for (const [index, answer] of answers.entries()) {
        const position = itemAt(some, index);
        const isMatch = matcher.read(flipped(position), answer);
        if (isMatch) matches++;
        else unmatched.set(position, answer);
        const kind = isMatch ? itemAt(bits, position) : NO_MATCH;
        differences.push([position, isMatch ? 2 * kind - 1 : 0, kind]);
        times.push([position, answer.cycles - clean.cycles, kind]);
      }
      // Once one pair has passed, a pair that is refused must have changed the number of ones.
      if (inPairs && matches > 0)
        for (const position of unmatched.keys()) bits[position] = itemAt(bits, anchor);
      done += answers.length;
      yield `Bits ${some[0]} to ${some[answers.length - 1]}: ${matches - before} of ${answers.length} faulty outputs match a flip.`;
    }
  }

  const opening = queue.splice(0, OPENING[inPairs ? 'pair' : 'single']);
  yield* readAll(opening);
  if (matches === 0) return session.fail(explainRefusal([...unmatched.values()], clean));

  // A blinded scalar matches the flips too, but with other bits in each call.
  const earlier = bits.slice();
  session.forget();
  unmatched.clear();
  yield* readAll(opening);
  const changed = earlier.filter((bit, position) => bit !== UNKNOWN_BIT && bits[position] === 1 - bit).length;
  if (changed > 0) {
    return session.fail(
      `The outputs match the flips, but ${changed} of ${opening.length} bits read otherwise the second time. The scalar is blinded, so each call has other bits.`,
    );
  }

  async function agrees(position: number): Promise<boolean> {
    const answer = itemAt(await session.inject([flipped(position).map(flip)]), 0);
    return gave(answer, clean.output) || matcher.read(flipped(position), answer);
  }

  while (queue.length > 0) {
    const some = queue.splice(0, BITS_PER_STEP);
    yield* readAll(some);
    const ending = yield* checkForBlind(session, Math.min(...some), agrees);
    if (ending) return ending;
  }
  // A glitcher may miss, so go over what is left for as long as that helps.
  for (let left = Infinity; session.unread.length < left;) {
    left = session.unread.length;
    yield* readAll(session.unread);
  }
  return session.conclude(
    inPairs
      ? `${matches} outputs matched a pair of flips. In any pair that was refused, the two bits are equal.`
      : 'Each faulty output differs from the right one by a multiple of P whose sign is the flipped bit.',
  );
}

export function run({ target, options }: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const inPairs = options.flips === 2;
  const isTimed = options.reads === 'time';
  if (inPairs && isTimed) throw new UserError('The time is read from single flips only.');
  const guessed = `The value of bit j. A fault flips it${inPairs ? ', and the highest bit too,' : ''} in ${describeStruck(options.strike)}.`;
  const predicted = isTimed
    ? 'The call is shorter by one addition if the bit was 1, and longer by one if it was 0.'
    : 'For each flip, the right output less the faulty one is +[2^j]P if the bit was 1, and −[2^j]P if it was 0.';
  return attackByFaults(target, { guessed, predicted }, (session) =>
    isTimed ? readByTime(session, options.strike) : readBits(session, inPairs, options.strike),
  );
}

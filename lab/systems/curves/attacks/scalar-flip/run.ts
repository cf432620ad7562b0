// Bao and others' bit flip. Flipping bit j takes 2^j from the scalar if it was 1, and adds it if it was 0.
// So the right output less the faulty one is +[2^j]P or -[2^j]P. Every point on the way is on the curve.
import type { Chosen } from '../../../../core/options.ts';
import { UNKNOWN_BIT } from '../../../../core/steps.ts';
import type { Answer } from '../../../../core/target.ts';
import { add, doublings, negate, type Point } from '../../affine.ts';
import {
  BIT_AXIS,
  type Campaign,
  Chart,
  type Course,
  faultAttack,
  gave,
  isZeros,
  timeChart,
} from '../../campaign.ts';
import { describeStruck } from '../../options.ts';
import { checkForBlind } from '../../short-blind.ts';
import type { attack } from './attack.ts';

const CLASSES = ['read as 0', 'read as 1', 'no match'];
const BITS_PER_STEP = 8;
/** It gives up if none of so many flips match. Against a count of the ones, only half of all pairs do. */
const OPENING = { single: 16, pair: 32 };

/** Matches faulty outputs against the points that flips can give. */
class Matcher {
  private readonly powers: Point[];
  /** The right output. An x alone leaves two points, until the flip of a known bit has told them apart. */
  private rights: Point[];
  private highestAnswered = -1;

  constructor(
    private readonly campaign: Campaign,
    clean: Answer,
  ) {
    const { firmware, bits } = campaign;
    this.powers = doublings(firmware.curve, firmware.base, bits.length);
    this.rights = firmware.decode(clean.output ?? new Uint8Array());
  }

  /** Locks in the bits at these positions, if just one set of values explains the answer. */
  read(positions: number[], answer: Answer): boolean {
    const { firmware, bits } = this.campaign;
    const highest = Math.max(...positions);
    if (answer.output) this.highestAnswered = Math.max(this.highestAnswered, highest);
    // A 1 far above a very short key makes the call so long that it is given up. So that bit was 0.
    else if (positions.length === 1 && highest > this.highestAnswered) {
      bits[highest] = 0;
      return true;
    }
    let stories = this.rights.map((right) => ({ right, point: right, values: [] as number[] }));
    for (const position of positions) {
      const power = this.powers[position] ?? null;
      const possible = [0, 1].filter((bit) => bits[position] !== 1 - bit);
      stories = stories.flatMap(({ right, point, values }) =>
        possible.map((bit) => ({
          right,
          point: add(firmware.curve, point, bit ? negate(firmware.curve, power) : power),
          values: [...values, bit],
        })),
      );
    }
    const [story, rival] = stories.filter(({ point }) => point && gave(answer, firmware.encode(point)));
    if (!story || rival) return false;
    this.rights = [story.right];
    for (const [index, position] of positions.entries()) bits[position] = story.values[index] ?? UNKNOWN_BIT;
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

async function* course(campaign: Campaign, { flips, strike }: Chosen<typeof attack.options>): Course {
  const { bits } = campaign;
  const inPairs = flips === 2;
  const differences = new Chart({
    title: 'The right output less the faulty one',
    xName: BIT_AXIS,
    yName: 'Difference (in units of [2^j]P)',
    classNames: CLASSES,
    threshold: null,
  });
  const times = timeChart(CLASSES);
  campaign.charts = [differences, times];

  const clean = await campaign.cleanCall();
  const flip = await campaign.aimAtScalar('flip', strike);
  const matcher = new Matcher(campaign, clean);
  /** The highest bit that may be 1. Clamping fixes it, so its flip settles the sign of the right output. */
  const anchor = bits.findLastIndex((bit) => bit !== 0);
  const queue = [...(inPairs ? [] : [anchor]), ...campaign.unread.filter((position) => position !== anchor)];
  const flipped = (position: number): number[] => (inPairs ? [anchor, position] : [position]);
  const unmatched = new Map<number, Answer>();
  let matches = 0;

  async function* readAll(positions: number[]): AsyncGenerator<string, void> {
    for (let done = 0; done < positions.length;) {
      const some = positions.slice(done, done + BITS_PER_STEP);
      const answers = await campaign.fire(some.map((position) => flipped(position).map(flip)));
      const before = matches;
      for (const [index, answer] of answers.entries()) {
        const position = some[index] ?? 0;
        const bit = matcher.read(flipped(position), answer) ? (bits[position] ?? 0) : undefined;
        if (bit === undefined) unmatched.set(position, answer);
        else matches++;
        differences.add(position, bit === undefined ? 0 : 2 * bit - 1, bit ?? 2);
        times.add(position, answer.cycles - clean.cycles, bit ?? 2);
      }
      // Once one pair has passed, a pair that is refused must have changed the number of ones.
      if (inPairs && matches > 0) for (const position of unmatched.keys()) bits[position] = bits[anchor] ?? 0;
      done += answers.length;
      yield `Bits ${some[0] ?? 0} to ${some[answers.length - 1] ?? 0}: ${matches - before} of ${answers.length} faulty outputs match a flip.`;
    }
  }

  const opening = queue.splice(0, OPENING[inPairs ? 'pair' : 'single']);
  yield* readAll(opening);
  if (matches === 0) return campaign.fail(explainRefusal([...unmatched.values()], clean));

  // A blinded scalar matches the flips too, but with other bits in each call.
  const earlier = bits.slice();
  campaign.forget();
  unmatched.clear();
  yield* readAll(opening);
  const changed = earlier.filter((bit, position) => bit !== UNKNOWN_BIT && bits[position] === 1 - bit).length;
  if (changed > 0) {
    return campaign.fail(
      `The outputs match the flips, but ${changed} of ${opening.length} bits read otherwise the second time. The scalar is blinded, so each call has other bits.`,
    );
  }

  async function agrees(position: number): Promise<boolean> {
    const [answer] = (await campaign.fire([flipped(position).map(flip)])) as [Answer];
    return gave(answer, clean.output) || matcher.read(flipped(position), answer);
  }

  while (queue.length > 0) {
    const some = queue.splice(0, BITS_PER_STEP);
    yield* readAll(some);
    const ending = yield* checkForBlind(campaign, Math.min(...some), agrees);
    if (ending) return ending;
  }
  // A glitcher may miss, so go over what is left for as long as that helps.
  for (let left = Infinity; campaign.unread.length < left;) {
    left = campaign.unread.length;
    yield* readAll(campaign.unread);
  }
  return campaign.conclude(
    inPairs
      ? `${matches} outputs matched a pair of flips. In any pair that was refused, the two bits are equal.`
      : 'Each faulty output differs from the right one by a multiple of P whose sign is the flipped bit.',
  );
}

export const run = faultAttack<typeof attack>({
  method: ({ flips, strike }) => ({
    guessed: `The value of bit j. A fault flips it${flips === 2 ? ', and the highest bit too,' : ''} in ${describeStruck(strike)}.`,
    predicted:
      'For each flip, the right output less the faulty one is +[2^j]P if the bit was 1, and −[2^j]P if it was 0.',
  }),
  course,
});

// Biehl, Meyer and Müller's differential fault attack, on a ladder. A fault changes the input's x a few steps before
// the end. For each guess at the last bits, the right output tells which points the ladder held by then. So the attacker
// can run the faulty steps too, and only the right guess gives the faulty output. The next fault comes a little earlier.
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { itemAt, upTo } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Answer } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import {
  attackByFaults,
  type FaultSession,
  type FaultSteps,
  gave,
  isZeros,
} from '../../../curves/fault-session.ts';
import { ownScalar } from '../../../curves/second-device.ts';
import { CONFIRMED, confirmScalar, NOT_CONFIRMED } from '../../../curves/secret.ts';
import { BASE, endsOn, Fn, liftX, type WholePoint } from './ladder.ts';

/** The bits that one call gives. Each more doubles the search. */
const STRIDE = 4;

/** The bits below the one that clamping sets. */
const FREE_BITS = 254;

const FLIPPED_BIT = 1;
const MOST_MISFITS = 4;
const TAKE_BIT = 'ladder_take_bit';

/** The key's last bits, highest first, and the multiple of the base point by all the bits before them. */
interface Known {
  lastBits: string;
  multiple: WholePoint;
}

/** Every way to know `count` more bits. The old multiple is 2^count times the new one, plus those bits. */
function guessesFrom({ lastBits, multiple }: Known, count: number): Known[] {
  const inverse = Fn.inv(2n ** BigInt(count));
  const unit = BASE.multiply(inverse);
  let divided = multiple.multiplyUnsafe(inverse).add(unit);
  return upTo(2 ** count).map((guess) => {
    divided = divided.subtract(unit);
    return { lastBits: guess.toString(2).padStart(count, '0') + lastBits, multiple: divided };
  });
}

function explainMisfits(answers: Answer[], clean: Answer): string {
  if (answers.every(isZeros)) return 'gave zeros: the device noticed, and kept its result back';
  if (answers.every((answer) => gave(answer, clean.output)))
    return 'gave the right output: the device noticed and computed again, or the faults missed';
  return 'gave points that fit no guess: the device noticed, and answered with a random point';
}

async function* readBits(session: FaultSession): FaultSteps {
  const { format, base } = session.firmware;
  const points = session.addPlot({
    title: 'What each faulted call gave',
    xName: 'Call (count)',
    yName: 'Steps after the fault (count)',
    classNames: ['fits one guess', 'fits none'],
  });
  const clean = await session.cleanCall();
  const { arrivals } = await session.debug(ownScalar(format), [TAKE_BIT]);
  const steps = (arrivals[TAKE_BIT] ?? []).toReversed();
  const wrongX = base.x ^ (1n << BigInt(FLIPPED_BIT));

  let known: Known = { lastBits: '', multiple: liftX(bytesToNumberLE(clean.output as Uint8Array)) };
  let misfits: Answer[] = [];
  while (known.lastBits.length < FREE_BITS) {
    const count = Math.min(STRIDE, FREE_BITS - known.lastBits.length);
    const after = known.lastBits.length + count;
    const fault = `flip:ladder_base:${FLIPPED_BIT}@c:${itemAt(steps, after - 1).cycle}`;
    const answer = itemAt(await session.inject([[fault]]), 0);
    const output = bytesToNumberLE(answer.output ?? new Uint8Array(1));
    const match = guessesFrom(known, count).find(({ multiple, lastBits }) =>
      endsOn(output, multiple, lastBits, wrongX),
    );
    points.push([session.calls, after, Number(!match)]);
    misfits = match ? [] : [...misfits, answer];
    if (misfits.length === MOST_MISFITS)
      return {
        explanation: `${MOST_MISFITS} faults, each ${after} steps before the end, ${explainMisfits(misfits, clean)}.`,
      };
    if (!match) continue;
    known = match;
    session.progress = after / FREE_BITS;
    yield `A fault ${after} steps before the end fits one of ${2 ** count} guesses. The last ${after} bits of the key, or of its negative, begin ${known.lastBits.slice(0, count)}.`;
  }

  // The output has no y, so the attack cannot tell [k]P from [-k]P until it tries both.
  const found = BigInt(`0b${known.lastBits}`);
  for (const candidate of [found, BigInt.asUintN(FREE_BITS, -found)]) {
    const key = await confirmScalar(session.target, format, candidate);
    if (key)
      return {
        key,
        explanation: `Each faulty output fitted just one guess at ${STRIDE} more bits. ${CONFIRMED}`,
      };
  }
  return { explanation: NOT_CONFIRMED };
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed = `The next ${STRIDE} bits, from the key’s end. A fault flips a bit of the input’s x just before their steps.`;
  const predicted =
    'The faulty output: the ladder’s last steps, run with the wrong x from the points that the guess implies.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}

// Ends X448's loop early with a fault. The device then gives the multiple of the input by the scalar's top
// bits, and a few more of those are easily guessed each time.
import { itemAt } from '../../../../../common/arrays.ts';
import {
  bytesOf,
  type Element,
  elementOf,
  fromElement,
  P,
  toElement,
  type X448,
} from '../../../../../wasm/crypto/x448/x448.ts';
import { type ScalarStep, UNKNOWN_BIT } from '../../../../core/steps.ts';
import type { Target } from '../../../../core/target.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint } from '../../../../techniques/evidence.ts';
import { isBlinded } from '../../../curves/curve.ts';
import { gave } from '../../../curves/fault-session.ts';
import {
  CONFIRMED,
  confirmWalk,
  describeSpent,
  fromBits,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  startingBits,
} from '../../../curves/secret.ts';
import { abortsOf } from '../../aborts.ts';
import { X448_SCALARS } from '../../curve.ts';
import { type LadderWalk, loadField, startLadder } from '../../walk.ts';

/** The bits that one call gives. Each doubles the search. */
const STRIDE = 8;

/** For one length of the loop: the calls whose outputs fit no guess, and those in which the fault did nothing. */
const MOST_MISFITS = 3;
const MOST_MISSES = 20;

const BASE_POINT = bytesOf(toElement(5n));

const AXES: PlotAxes = {
  title: 'What each faulted call gave',
  xName: 'call (count)',
  yName: 'steps before the abort (count)',
  classNames: ['fits one guess', 'fits none', 'zeros or no answer', 'the fault missed'],
};

/** The outcomes of a call, in the order of those names. */
const FITS = 0;
const MISFIT = 1;
const REFUSED = 2;
const MISSED = 3;

interface Call {
  steps: number;
  outcome: number;
}

/** The `count` further bits, highest first, that take the walk to a point with this x-coordinate. */
function extend(field: X448, walk: LadderWalk, x: Element, count: number): number[] | null {
  if (count === 0) {
    const difference = field.subtract(field.multiply(x, walk.point.z), walk.point.x);
    return fromElement(difference) % P === 0n ? [] : null;
  }
  for (const bit of [0, 1]) {
    const rest = extend(field, walk.next(bit), x, count - 1);
    if (rest) return [bit, ...rest];
  }
  return null;
}

/** `x` is what the output holds, unless the device gave zeros or nothing. */
function outcomeOf(fits: boolean, x: Element | null, isPublicKey: boolean): number {
  if (fits) return FITS;
  if (!x) return REFUSED;
  // The base point's whole multiple is the public key.
  return isPublicKey ? MISSED : MISFIT;
}

/** Why the calls at this length gave no bits, once there have been enough of them to say. */
function obstacle(target: Target, calls: Call[], steps: number): string | undefined {
  const count = (outcome: number): number =>
    calls.filter((call) => call.steps === steps && call.outcome === outcome).length;
  if (count(REFUSED) >= MOST_MISFITS) {
    const cause =
      target.label?.switches.flowCounter === 'true'
        ? ' The flow counter finds too few steps, and holds the result back.'
        : '';
    return `Stopped after ${steps} steps, the device gave nothing but zeros, ${MOST_MISFITS} times.${cause}`;
  }
  if (count(MISSED) >= MOST_MISSES)
    return `The fault missed ${MOST_MISSES} times in a row. The glitcher is too unreliable.`;
  if (count(MISFIT) < MOST_MISFITS) return undefined;
  const cause = isBlinded(target)
    ? 'Blinding gives each call a scalar of its own, so the bits from one are of no use in the next.'
    : 'The fault does not land in the step at which it is aimed.';
  return `Stopped after ${steps} steps, the device gave ${MOST_MISFITS} points that fit no guess at the next ${STRIDE} bits. ${cause}`;
}

const METHOD: ScalarMethod = {
  format: X448_SCALARS,
  spent: 'calls',
  guessed: `The next ${STRIDE} bits of the scalar. A fault clears the loop’s index just after their steps.`,
  predicted: 'The output: the base point, multiplied by the bits so far.',
};

export async function* run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const session = await requireSession(target);
  const field = await loadField();
  const aborts = await abortsOf(target);
  const bits = isBlinded(target)
    ? new Int8Array(aborts.length).fill(UNKNOWN_BIT)
    : startingBits(X448_SCALARS);
  const calls: Call[] = [];
  function stepOf(explanation: string, rest?: Partial<ScalarStep>): ScalarStep {
    const points = calls.map(({ steps, outcome }, index): PlotPoint => [index + 1, steps, outcome]);
    return scalarStep(METHOD, calls.length, explanation, { bits, evidence: [plot(AXES, points)], ...rest });
  }

  let walk = startLadder(field, BASE_POINT);
  for (let done = 0; done < bits.length;) {
    const steps = Math.min(done + STRIDE, bits.length);
    const blocked =
      calls.length < target.traceCount ? obstacle(target, calls, steps) : describeSpent(calls.length, bits);
    if (blocked) {
      yield stepOf(blocked);
      return;
    }

    const faults = [itemAt(aborts, steps - 1)];
    for await (const answer of session.inject([{ input: BASE_POINT, faults }])) {
      const { output } = answer;
      const x = output?.some(Boolean) ? elementOf(output) : null;
      const found = x && extend(field, walk, x, steps - done);
      calls.push({ steps, outcome: outcomeOf(found !== null, x, gave(answer, target.publicKey ?? null)) });
      for (const bit of found ?? []) {
        done++;
        bits[bits.length - done] = bit;
        walk = walk.next(bit);
      }
      const result = found ? `fits the bits ${found.join('')}` : 'fits no guess';
      yield stepOf(`The output after ${steps} steps ${result}.`, { progress: done / (bits.length + 1) });
    }
  }
  const key = await confirmWalk(target, X448_SCALARS, fromBits(bits));
  yield stepOf(key ? CONFIRMED : NOT_CONFIRMED, { key });
}

// A timing attack on a PIN check. If the check stops at the first wrong digit, the one try in ten
// whose next digit is right takes longer. So 100 million PINs come down to 80 tries.
import { itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { Latest } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { describeAccepted, DIGITS, isAccepted, keysOf, openLock, PIN_LENGTH } from '../../secret.ts';
import type { TimingStep } from '../../steps.ts';

type Tries = TimingStep['tries'];

/** The try that was accepted, or else the one that took longer than all the others. */
function outlierOf(tries: Tries): number | null {
  const accepted = tries.findIndex((each) => each.accepted);
  if (accepted >= 0) return accepted;
  const times = tries.map(({ cycles }) => cycles);
  const longest = Math.max(...times);
  const isAlone = times.indexOf(longest) === times.lastIndexOf(longest);
  return tries.length === DIGITS.length && isAlone ? times.indexOf(longest) : null;
}

function explain(position: number, tries: Tries, outlier: number | null, isSpent: boolean): string {
  const times = tries.map(({ cycles }) => cycles);
  if (isSpent) return `The tries ran out: each of the ${PIN_LENGTH} digits takes ${DIGITS.length}.`;
  if (outlier !== null) {
    const extra = itemAt(times, outlier) - Math.max(...times.filter((_, digit) => digit !== outlier));
    return `Digit ${position + 1} is ${outlier}: that try took ${formatCount(extra)} modelled cycles longer than any other.`;
  }
  if (new Set(times).size > 1)
    return `No one try at digit ${position + 1} took longer than all the others, so the time does not give it away.`;
  return `All ten tries at digit ${position + 1} took ${formatCount(itemAt(times, 0))} modelled cycles, so the time says nothing about it.`;
}

export async function* run({ target }: AttackContext): AsyncGenerator<TimingStep, void> {
  const session = await openLock(target, 'timing');
  const findings: TimingStep['findings'] = [];
  let latest: Latest = { samples: new Float32Array(), input: new Uint8Array() };
  let known = '';
  let traces = 0;

  for (let position = 0; position < PIN_LENGTH; position++) {
    const tries: Tries = [];
    for (const digit of DIGITS.slice(0, target.traceCount - traces)) {
      const typed = (known + String.fromCharCode(digit)).padEnd(PIN_LENGTH, '0');
      const input = keysOf(typed);
      const { output, cycles, samples } = await session.call(input);
      tries.push({ input: typed, cycles, accepted: isAccepted(output) });
      latest = { samples, input };
    }
    traces += tries.length;
    const outlier = outlierOf(tries);
    if (outlier !== null) {
      known += String(outlier);
      findings.push({ digit: position, guess: String(outlier), cycles: itemAt(tries, outlier).cycles });
    }

    const isLast = outlier === null || known.length === PIN_LENGTH || traces === target.traceCount;
    // A try can be accepted early, if the PIN ends in zeros. The digits left are still shown one by one.
    const pin = isLast ? tries.find(({ accepted }) => accepted)?.input : undefined;
    const isSpent = traces === target.traceCount && traces < PIN_LENGTH * DIGITS.length;
    yield {
      view: 'timing',
      position,
      known,
      tries,
      outlier,
      latest,
      traces,
      findings: [...findings],
      message: null,
      key: pin === undefined ? null : keysOf(pin),
      confirmed: pin !== undefined,
      explanation: pin === undefined ? explain(position, tries, outlier, isSpent) : describeAccepted(pin),
    };
    if (isLast) return;
  }
}

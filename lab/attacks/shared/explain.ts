// What a guessing attack says about its scores.
import { formatCount } from '../../../emulator/errors.ts';
import { toHex } from '../../../emulator/hex.ts';
import type { AttackStep } from '../../attack.ts';
import type { GuessPart } from '../../attacker/steps.ts';
import type { Scores, Secret, Verdict } from './guessing.ts';

/** Any two points lie on a line, so fewer traces agree perfectly with everything. */
const LEAST_TRACES = 3;

export function whyNoKey(
  { size, unit, known }: Secret,
  { parts, obstacle }: Scores,
  traces: number,
): string | undefined {
  if (traces < LEAST_TRACES)
    return `This attack compares traces with each other, and needs at least ${LEAST_TRACES}.`;
  if (obstacle) return obstacle;
  const dead = [...parts.keys()].filter((index) => parts[index]?.leaders.length === 0);
  if (dead.length === 0) return undefined;
  if (dead.length === size)
    return `Either the ${known}s or the samples are the same in every trace, so there is nothing to correlate.`;
  const which = `${known === 'input' ? 'Input' : 'Output'} ${unit}${dead.length > 1 ? 's' : ''} ${dead.join(', ')}`;
  return `${which} never changed, so nothing can be learnt about the key there.`;
}

function describeTies({ size, unit, known }: Secret, parts: GuessPart[]): string {
  const tied = parts.filter(({ leaders, standsOut }) => standsOut && leaders.length > 1);
  if (tied.length === 0) return '';
  const complements = tied.every(
    ({ leaders }) => leaders.length === 2 && leaders[0] === ((leaders[1] ?? 0) ^ 0xff),
  );
  const cause = complements
    ? 'a linear prediction for a byte’s complement is its mirror image, and correlates as strongly'
    : `with these ${known}s their predictions rise and fall together`;
  return ` At ${tied.length} of the ${size} ${unit}s several guesses tie: ${cause}.`;
}

function describeDoubt({ size }: Secret, clear: number): string {
  if (clear === size) return 'So some peak belongs to another value than the one predicted.';
  if (clear > 0) return 'More traces may settle the rest.';
  return 'Either more traces are needed, or the predicted value is not handled bare in this window, as under a mask.';
}

export function explain(
  secret: Secret,
  { parts, doubt }: Scores,
  traces: number,
  { isRight, check }: Verdict,
): string {
  const ties = describeTies(secret, parts);
  if (isRight) return check + ties;
  const clear = parts.filter(({ standsOut }) => standsOut).length;
  const count = `${clear === 0 ? 'none' : clear} of the ${secret.size} ${secret.unit}s ${clear > 1 ? 'have' : 'has'}`;
  const after = `After ${formatCount(traces)} traces, ${count} a guess that stands out from the noise. ${check}`;
  return isRight === undefined ? after + ties : `${after} ${doubt ?? describeDoubt(secret, clear)}${ties}`;
}

export function tabulate(
  { unit, values }: Secret,
  parts: GuessPart[],
  column: string,
): AttackStep['findings'] {
  const write = (value: number): string =>
    unit === 'digit' ? String.fromCharCode(value) : toHex(Uint8Array.of(value));
  return parts.map(({ leaders, heights, positions, standsOut }, index) => {
    const best = values.indexOf(leaders[0] ?? 0);
    const guess = leaders.slice(0, 4).map(write).join(' or ') + (leaders.length > 4 ? ' or others' : '');
    return { [unit]: index, guess, [column]: heights[best] ?? 0, sample: positions[best] ?? 0, standsOut };
  });
}

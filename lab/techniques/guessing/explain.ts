// What a guessing attack says about its scores.
import { itemAt } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { hexOfByte } from '../../../common/hex.ts';
import type { AttackStep, GuessPart } from '../../core/steps.ts';
import { fewestTracesFor } from '../../statistics/chance.ts';
import { MANY_KEYS } from '../remarks.ts';
import type { Scores, SecretParts, Verdict } from './scorer.ts';
import { isSettled } from './trend.ts';

/** Any two points lie on a line, so fewer traces agree perfectly with everything. */
const LEAST_TRACES = 3;

export function whyNoKey(
  { size, unit, known }: SecretParts,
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

function describeTies({ size, unit, known }: SecretParts, parts: GuessPart[]): string {
  const tied = parts.filter(({ leaders, isAboveNoise }) => isAboveNoise && leaders.length > 1);
  if (tied.length === 0) return '';
  const complements = tied.every(
    ({ leaders }) => leaders.length === 2 && leaders[0] === (itemAt(leaders, 1) ^ 0xff),
  );
  const cause = complements
    ? 'a linear prediction for a byte’s complement is its mirror image, and correlates as strongly'
    : `with these ${known}s their predictions rise and fall together`;
  return ` At ${tied.length} of the ${size} ${unit}s several guesses tie: ${cause}.`;
}

export function describeManyKeys({ size, unit }: SecretParts): string {
  return `${MANY_KEYS} So none of the ${size} ${unit}s has a guess that stands out. Attack traces that share a key; a set like this one is for learning templates from.`;
}

const CAUSES =
  'The prediction, the window or the alignment may be wrong, the device may be protected, as by a mask, or its leak may be too faint to show yet.';

/** What the scores say about going on. */
function describeOutlook({ unit }: SecretParts, scores: Scores, isRising: boolean): string {
  const { parts, threshold, hopeless, causes = CAUSES } = scores;
  if (hopeless) return hopeless;
  if (threshold.correlation === 1)
    return `With fewer than ${fewestTracesFor(threshold.evidence)} traces, even a perfect fit may be chance, so these cannot show whether there is a leak.`;
  if (parts.every(isSettled))
    return 'So some peak belongs to another value than the one predicted, or the inputs and outputs do not belong together.';
  const hasSome = parts.some(({ standsOut }) => standsOut);
  const isPartial = hasSome && !parts.every(({ standsOut }) => standsOut);
  if (isRising)
    return `The evidence is still rising. More traces may settle ${isPartial ? 'the rest' : 'it'}.`;
  if (parts.every(({ isAboveNoise }) => isAboveNoise))
    return 'Some leaders are not pulling away from their rivals, so the prediction may not be what the device leaks.';
  const reach = `With this many traces, only a correlation above ${threshold.correlation.toPrecision(2)} can stand out.`;
  return `Nothing is emerging${hasSome ? ` at the other ${unit}s` : ''}. ${causes} ${reach}`;
}

/** The subject and verb of "… a guess that stands out". */
function countClear({ size, unit }: SecretParts, parts: GuessPart[]): string {
  const clear = parts.filter(({ standsOut }) => standsOut).length;
  if (size === 1) return `the one ${unit} ${clear === 0 ? 'lacks' : 'has'}`;
  return `${clear === 0 ? 'none' : clear} of the ${size} ${unit}s ${clear > 1 ? 'have' : 'has'}`;
}

export function explain(
  secret: SecretParts,
  scores: Scores,
  traces: number,
  { isRight, check }: Verdict,
  isRising: boolean,
): string {
  const { parts, caution, choice } = scores;
  const chosen =
    choice && (isRight === true || parts.some(({ isAboveNoise }) => isAboveNoise)) ? ` ${choice}` : '';
  const remarks = describeTies(secret, parts) + chosen;
  if (isRight) return check + remarks;

  const after = `After ${formatCount(traces)} traces, ${countClear(secret, parts)} a guess that stands out from the noise. ${check}`;
  const isAllAbove = parts.every(({ isAboveNoise }) => isAboveNoise);
  if (isRight === undefined && isAllAbove) return after + remarks;
  return `${after} ${describeOutlook(secret, scores, isRising)}${caution ? ` ${caution}` : ''}${remarks}`;
}

export function tabulate(
  { unit, values }: SecretParts,
  parts: GuessPart[],
  column = 'correlation',
): AttackStep['findings'] {
  const write = (value: number): string => (unit === 'digit' ? String.fromCharCode(value) : hexOfByte(value));
  return parts.map(({ leaders, heights, positions, standsOut }, index) => {
    const best = values.indexOf(itemAt(leaders, 0));
    const guess = leaders.slice(0, 4).map(write).join(' or ') + (leaders.length > 4 ? ' or others' : '');
    return {
      [unit]: index,
      guess,
      [column]: itemAt(heights, best),
      sample: itemAt(positions, best),
      standsOut,
    };
  });
}

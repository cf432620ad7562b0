// Whether the evidence for a key is still rising with the traces, judged from the scores alone.
import { sumOf } from '../../../common/arrays.ts';
import type { GuessPart } from '../../core/steps.ts';

/** A leader that is 1,000 times as likely as the runner-up will not be overtaken. */
const DECISIVE_LEAD = Math.log(1000);

/** So many of the best guesses show how far apart chance puts them. */
const RIVALS = 24;
const FEWEST_RIVALS = 6;

/** No one part may count for more surprise than this, since one freak fit is no trend. */
const MOST_SURPRISE = 5;

const ROUNDING = 1e-6;

/** How often noise alone may seem to be rising. */
const CHANCE = 0.005;

const bestFirst = (scores: Float64Array): Float64Array => scores.toSorted().reverse();

/** By how many nats the best score leads the next. */
function gapOf(scores: Float64Array): number {
  // A trace of one sample gives one fit, whose rival is no fit at all.
  const [best = 0, next = 0] = bestFirst(scores);
  return best - next;
}

const fitsOf = ({ fits, logLikelihoods }: GuessPart): Float64Array => fits ?? logLikelihoods;
const leadOf = (part: GuessPart): number => gapOf(fitsOf(part));

/** Whether the part has said all that it will: its leader is clear, or is tied with a guess that predicts alike. */
export function isSettled(part: GuessPart): boolean {
  return part.isAboveNoise && (part.leaders.length > 1 || gapOf(part.logLikelihoods) > DECISIVE_LEAD);
}

/**
 * Minus the logarithm of the chance of such a lead. The wrong guesses are the control: among the highest of
 * many chance scores, k times the gap below the k-th is about exponential, with one mean for every k (Rényi).
 */
function surpriseOf(part: GuessPart): number {
  // A fit of 0 was no try, as where nothing varies, and fits that are equal were the same try.
  const scores = bestFirst(fitsOf(part)).filter(
    (score, place, all) => score > 0 && (all[place - 1] ?? Infinity) - score > ROUNDING,
  );
  const count = Math.min(RIVALS, scores.length >> 1);
  if (count < FEWEST_RIVALS) return 0;
  let rivalGaps = 0;
  for (let place = 2; place <= count; place++)
    rivalGaps += place * ((scores[place - 1] as number) - (scores[place] as number));
  return Math.min(MOST_SURPRISE, (count - 1) * Math.log1p(leadOf(part) / rivalGaps));
}

/** Fisher's method: the chance that so many surprises add up to this much. */
function chanceOfSum(sum: number, count: number): number {
  let term = Math.exp(-sum);
  let chance = 0;
  for (let index = 1; index <= count; index++) {
    chance += term;
    term *= sum / index;
  }
  return chance;
}

const sumOver = (parts: GuessPart[], term: (part: GuessPart) => number): number => sumOf(parts.map(term));

/**
 * `earlier` are the same parts at about half the traces. The evidence is rising if parts are still coming out
 * of the noise, or if those that are open have gained on their rivals and lead by more than chance gives.
 */
export function isRising(parts: GuessPart[], earlier: GuessPart[]): boolean {
  const open = parts.filter((part) => !isSettled(part));
  if (open.length === 0) return false;
  const progressOf = (part: GuessPart): number => Number(part.isAboveNoise) + Number(isSettled(part));
  if (sumOver(parts, progressOf) > sumOver(earlier, progressOf)) return true;

  const before = earlier.filter((_, index) => open.includes(parts[index] as GuessPart));
  const hasGained = sumOver(open, leadOf) > sumOver(before, leadOf);
  return hasGained && chanceOfSum(sumOver(open, surpriseOf), open.length) < CHANCE;
}

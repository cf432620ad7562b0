// What a defence is worth.
import { formatCount } from '../../../common/format.ts';
import type { Defence } from './own-tasks.ts';

export const FULL_POINTS = 100;
const POINTS_AT_BUDGET = 60;

/** What the judge made of one piece of code. */
export interface Judgement {
  /** It is `failed` where LeakLab went wrong or ran out of time, which may be no fault of the code. */
  outcome: 'passes' | 'refused' | 'failed';
  message: string;
  /** The modelled cycles of a call, if the results were right. */
  cycles?: number;
}

/** For code that holds: a straight line from the budget down to par. */
export function pointsAt({ mostCycles, par }: Defence, cycles: number): number {
  if (cycles <= par) return FULL_POINTS;
  const saved = (mostCycles - cycles) / (mostCycles - par);
  return Math.floor(POINTS_AT_BUDGET + (FULL_POINTS - POINTS_AT_BUDGET) * saved);
}

export function pointsFor(defence: Defence, { outcome, cycles }: Judgement): number {
  return outcome === 'passes' && cycles !== undefined ? pointsAt(defence, cycles) : 0;
}

export function describeScoring({ mostCycles, par }: Defence): string {
  const budget = `${formatCount(mostCycles)} modelled cycles`;
  return par >= mostCycles
    ? `Code that holds within ${budget} gets all ${FULL_POINTS} points.`
    : `Code that holds gets ${POINTS_AT_BUDGET} points at ${budget}, rising to ${FULL_POINTS} at ${formatCount(par)}.`;
}

// The sweep that a fault map shows: of a random input, or of a near miss if only that gives way.
import { formatCount, listOf } from '../../../common/format.ts';
import type { Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import type { Job } from '../../workers/job.ts';
import { aimAt, withInput } from './aim.ts';
import { sweep, type SweepPlan, type SweepResult } from './sweep.ts';

type MapPlan = SweepPlan & { goal?: string };

export interface FaultMap extends SweepResult {
  /** If the call that is shown is a near miss: which. */
  nearMiss: string | null;
  /** The other inputs that were swept. No try on them met the goal. */
  held: string[];
  progress: number;
}

const RANDOM_INPUT = 'a random input';

const isBreached = ({ tries }: SweepResult): boolean => tries.some(({ isBreach }) => isBreach);

/** Yields the map so far now and then, and the whole at the end. An input that the user gave is the only one swept. */
export async function* mapFaults(
  job: Job,
  experiment: Experiment,
  plan: MapPlan,
): AsyncGenerator<FaultMap, void> {
  const isGiven = experiment.input !== null;
  const needsAim = !isGiven || (plan.goal === undefined && experiment.device.own);
  const aim = needsAim ? await aimAt(job, experiment, plan.goal) : { goal: plan.goal, nearMisses: [] };
  const nearMisses = isGiven ? [] : aim.nearMisses;
  const aimed = { ...plan, goal: aim.goal };
  const share = 1 / (1 + nearMisses.length);

  for await (const result of sweep(job, experiment, aimed)) {
    const first = { ...result, nearMiss: null, held: [] };
    const done = result.tries.length / result.total;
    yield { ...first, progress: done === 1 && isBreached(result) ? 1 : done * share };
    if (done < 1 || isBreached(result)) continue;

    const held: string[] = [];
    for (const { description, input } of nearMisses) {
      const near = await lastOf(sweep(job, withInput(experiment, input), aimed));
      if (isBreached(near)) {
        yield { ...near, nearMiss: description, held: [RANDOM_INPUT, ...held], progress: 1 };
        return;
      }
      held.push(description);
      yield { ...first, held: [...held], progress: (1 + held.length) / (1 + nearMisses.length) };
    }
  }
}

/** A sentence on the inputs, or null where only one was swept. */
export function describeInputs({ nearMiss, held }: Pick<FaultMap, 'nearMiss' | 'held'>): string | null {
  const others = listOf(held, 'disjunction');
  if (nearMiss !== null)
    return `This input is a near miss, with ${nearMiss}. No try did that with ${others}.`;
  if (held.length === 0) return null;
  return `Nor did any on ${formatCount(held.length)} near ${held.length === 1 ? 'miss' : 'misses'}: with ${others}.`;
}

import { toHex } from '../../../common/hex.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Ending } from '../../victim/results.ts';
import type { Job } from '../../workers/job.ts';
import { deviceGoal, type Goal, goalOfAcceptance, parseGoal } from './goal.ts';
import type { NearMiss } from './near-misses.ts';
import type * as tasks from './tasks.ts';

export interface Aim {
  /** The user's, or else the device's, or else that of getting the answer to the right input. */
  goal?: Goal | string;
  /** Each is refused without a fault. */
  nearMisses: NearMiss[];
}

/** For a sweep of the experiment's first call. */
export async function aimAt(job: Job, experiment: Experiment, given?: string): Promise<Aim> {
  const { device } = experiment;
  const stated = given === undefined ? deviceGoal(device) : parseGoal(given);
  if (!device.own && !stated) return { nearMisses: [] };
  const isStated = stated !== undefined && given?.trim() !== 'wrong';
  const { acceptance, nearMisses } = await job
    .run<typeof tasks>('evaluation/sweep')
    .findNearMisses(experiment, isStated);
  const accepted = acceptance ? goalOfAcceptance(acceptance) : undefined;
  const refusing = isStated ? stated : accepted;
  const isRefused = ({ output, returned, result }: Ending): boolean =>
    output !== null && refusing?.isMet({ output, returned, result, isMissed: false }) === false;
  return {
    goal: given ?? stated ?? accepted,
    nearMisses: nearMisses
      .filter(({ ending }) => isRefused(ending))
      .map(({ description, input }) => ({ description, input })),
  };
}

export function withInput(experiment: Experiment, input: Uint8Array): Experiment {
  return { ...experiment, inputs: 'fixed', input: toHex(input) };
}

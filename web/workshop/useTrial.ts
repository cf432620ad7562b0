import { lastOf } from '../../lab/core/pace.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { Trial } from '../../lab/running/workshop/types.ts';
import { useTask } from '../ui/Task.tsx';

/** A trial, with the set-up that it is of. */
export interface Tried {
  setup: Setup;
  trial: Trial;
}

interface TrialState {
  tried?: Tried;
  isRunning: boolean;
  error?: unknown;
  run: (setup: Setup) => void;
  cancel: () => void;
}

const BEGUN: Trial = { stage: 'compiling', progress: 0, diagnostics: [], checks: [], findings: [] };

/** The latest trial of a draft. It goes on when the page is left, and goes when another `draft` is opened. */
export function useTrial(draft: number): TrialState {
  const { result, progress, error, start, cancel } = useTask<Tried>('workshop trial', [draft]);
  function run(setup: Setup): void {
    start('Running', async (job, _, show) => {
      show({ setup, trial: BEGUN });
      const { tryCode } = await import('../../lab/running/workshop/trial.ts');
      const trials = tryCode(job, setup, { isWatched: true });
      return { setup, trial: await lastOf(trials, (trial) => show({ setup, trial })) };
    });
  }
  return { tried: result, isRunning: progress !== undefined, error, run, cancel };
}

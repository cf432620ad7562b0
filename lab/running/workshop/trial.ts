// What the workshop does with the user's C: compile it, test its results, and run an analysis beside the original.
import type { Setup } from '../../core/setup.ts';
import type { Job } from '../../workers/job.ts';
import { lookCloser } from './escapes.ts';
import { proceed } from './proceedings.ts';
import type { Trial, TrialOptions } from './types.ts';

/**
 * The set-up's last device has the code, and its first is the original. Beside a lone edited device, the original
 * is that device as we built it. A stage that fails ends the trial: wrong code is not worth attacking.
 */
export function tryCode(job: Job, setup: Setup, options: TrialOptions = {}): AsyncGenerator<Trial, void> {
  return proceed(job, setup, options, async (proceedings) => {
    if (!(await proceedings.compile()) || !(await proceedings.test())) return {};
    const check = await proceedings.check(proceedings.setup);
    const claimsGain = check.original?.status === 'broken';
    // Whoever has typed a window asks about that window alone.
    await lookCloser(proceedings, check, { claimsGain, trustsWindow: setup.window !== null });
    return {};
  });
}

// What a leakage test that found no leak rests on.
import { SECRETS } from '../../../emulator/taint/secrets.ts';
import { type Experiment, variedArgument } from '../../core/experiment.ts';
import type { Job } from '../../workers/job.ts';
import type { Evidence } from '../taint/evidence.ts';
import { listSecrets, requireSecrets } from '../taint/secrets.ts';
import type * as tasks from '../taint/tasks.ts';
import type { TvlaResult } from './result.ts';

/** Traces from a file have no experiment, and so their count is all the evidence that can be asked for. */
export async function weighTest(job: Job, result: TvlaResult, experiment?: Experiment): Promise<Evidence> {
  if (result.isTooFew) return { unread: [], notRun: [], lack: result.explanation };
  if (result.leaks || !experiment) return { unread: [], notRun: [], lack: null };

  const varied = variedArgument(experiment) ?? 'input';
  const given = requireSecrets(experiment);
  const secrets = SECRETS.filter((secret) => secret === varied || given.includes(secret));
  const { testable, ...evidence } = await job
    .run<typeof tasks>('evaluation/taint')
    .findEvidence([experiment], { secrets, followsPublic: true, ignoresMarks: true });
  // The test is of what it varies. If that is only public bytes, it takes the key to make them matter.
  if (testable.every(Boolean)) return given.includes(varied) ? { ...evidence, lack: null } : evidence;
  if (evidence.lack !== null) return evidence;
  const lack = `The test varies ${listSecrets([varied], 'conjunction')}, which the code never read within the window, so nothing was tested.`;
  return { ...evidence, lack };
}

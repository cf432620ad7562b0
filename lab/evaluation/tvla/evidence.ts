// What a leakage test that found no leak rests on.
import { SECRETS } from '../../../emulator/taint/secrets.ts';
import { type Experiment, variedArgument } from '../../core/experiment.ts';
import { type Evidence, NoEvidence } from '../taint/evidence.ts';
import { listSecrets, requireSecrets } from '../taint/secrets.ts';
import { onOneWorker, type Workers } from '../../workers/subjob.ts';
import type { TvlaResult } from './tvla.ts';

/** Traces from a file have no experiment, and so their count is all the evidence that can be asked for. */
export interface Tested {
  experiment?: Experiment;
  file?: Uint8Array;
}

export async function weighTest(
  job: Workers,
  result: TvlaResult,
  { experiment, file }: Tested,
): Promise<Evidence> {
  if (result.isTooFew) return { unread: [], notRun: [], lack: result.explanation };
  if (result.leaks || !experiment) return { unread: [], notRun: [], lack: null };

  const varied = variedArgument(experiment) ?? 'input';
  const given = requireSecrets(experiment);
  const secrets = SECRETS.filter((secret) => secret === varied || given.includes(secret));
  const { testable, ...evidence } = await onOneWorker(job, (worker, handle) =>
    worker.gatherEvidence(handle, [experiment], { secrets, followsPublic: true, ignoresMarks: true }, file),
  );
  // The test is of what it varies. If that is only public bytes, it takes the key to make them matter.
  if (testable.every(Boolean)) return given.includes(varied) ? { ...evidence, lack: null } : evidence;
  if (evidence.lack !== null) return evidence;
  const lack = `The test varies ${listSecrets([varied], 'conjunction')}, which the code never read within the window, so nothing was tested.`;
  return { ...evidence, lack };
}

/** As `weighTest`, but it throws NoEvidence in place of an empty pass. */
export async function requireEvidence(
  job: Workers,
  result: TvlaResult,
  tested: Tested,
): Promise<Omit<Evidence, 'lack'>> {
  const { lack, ...gaps } = await weighTest(job, result, tested);
  if (lack !== null) throw new NoEvidence(lack);
  return gaps;
}

// Where a device's control flow, its addresses or its cycles depend on a secret. Like a sweep, this is the
// evaluator's view: it chooses the keys, and watches the core itself.
import type { Secret } from '../../../emulator/taint/secrets.ts';
import type { Experiment } from '../../core/experiment.ts';
import { firmwareOf } from '../../victim/images.ts';
import type { Job } from '../../workers/job.ts';
import { Allowances } from '../taint/allowances.ts';
import { NoEvidence } from '../taint/evidence.ts';
import { requireSecrets } from '../taint/secrets.ts';
import type { Constancy, Verdict } from './checker.ts';
import type * as tasks from './tasks.ts';
import { explainConstancy } from './wording.ts';

interface ConstancyPlan {
  /** Follows only this one, and takes the others for public. */
  only?: Secret;
  /** In the notation of `--allow`. */
  allow?: string[];
}

export type ConstancyResult = Verdict & { explanation: string };
export type ConstancyFrame = ConstancyResult & { view: 'constancy' };

/** Yields the result so far now and then, and the whole at the end. It throws NoEvidence in place of an empty pass. */
export async function* checkConstancy(
  job: Job,
  experiment: Experiment,
  { only, allow = [] }: ConstancyPlan = {},
): AsyncGenerator<ConstancyResult, void> {
  const secrets = requireSecrets(experiment, only);
  const allowances = new Allowances(allow, await firmwareOf(experiment));
  const check = job
    .nextWorker()
    .hold<typeof tasks>('evaluation/constant-time')
    .openCheck(experiment, secrets);
  for (let progress = 0; progress < 1;) {
    const { lack, ...found } = (await check.next()).value as Constancy;
    const { counted: findings, allowed } = allowances.split(found.findings);
    const constantTime = findings.length === 0 && !found.isCutShort;
    if (constantTime && lack !== null) throw new NoEvidence(lack);
    const verdict = { ...found, findings, allowed, constantTime };
    progress = found.progress;
    yield { ...verdict, explanation: explainConstancy(verdict) };
  }
  await check.release();
}

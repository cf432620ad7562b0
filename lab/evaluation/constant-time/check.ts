// Where a device's control flow, its addresses or its cycles depend on a secret. Like a sweep, this is the
// evaluator's view: it chooses the keys, and watches the core itself.
import type { Secret } from '../../../emulator/taint/secrets.ts';
import { VARIED } from '../tvla/tvla.ts';
import type { Analysis } from '../../running/analyses.ts';
import { type Experiment, takesInput } from '../../core/experiment.ts';
import { workerFor } from '../../scope/scope.ts';
import { Allowances, type Allowed } from '../taint/allowances.ts';
import { NoEvidence } from '../taint/evidence.ts';
import { requireSecrets } from '../taint/secrets.ts';
import { firmwareOf } from '../../victim/rig.ts';
import type { Job } from '../../workers/pool.ts';
import type { Constancy } from './checker.ts';
import type { Finding } from './findings.ts';
import { explainConstancy } from './wording.ts';

export interface ConstancyPlan {
  /** Follows only this one, and takes the others for public. */
  only?: Secret;
  /** In the notation of `--allow`. */
  allow?: string[];
  /** The user's firmware. */
  file?: Uint8Array;
}

export interface Verdict extends Omit<Constancy, 'lack'> {
  /** Those that fail nothing, and are not among `findings`. */
  allowed: Allowed<Finding>[];
  constantTime: boolean;
}

export type ConstancyResult = Verdict & { explanation: string };
export type ConstancyFrame = ConstancyResult & { view: 'constancy' };

/** Yields the result so far now and then, and the whole at the end. It throws NoEvidence in place of an empty pass. */
export async function* checkConstancy(
  job: Job,
  experiment: Experiment,
  { only, allow = [], file }: ConstancyPlan = {},
): AsyncGenerator<ConstancyResult, void> {
  const secrets = requireSecrets(experiment, only);
  const allowances = new Allowances(allow, await firmwareOf(experiment, file));
  const handle = job.newHandle();
  const worker = workerFor(job, handle);
  await worker.openChecker(handle, { experiment, file }, secrets);
  for (let progress = 0; progress < 1;) {
    const { lack, ...found } = await worker.advanceChecker(handle);
    const { counted: findings, allowed } = allowances.split(found.findings);
    const constantTime = findings.length === 0 && !found.isCutShort;
    if (constantTime && lack !== null) throw new NoEvidence(lack);
    const verdict = { ...found, findings, allowed, constantTime };
    progress = found.progress;
    yield { ...verdict, explanation: explainConstancy(verdict) };
  }
  await worker.release(handle);
}

export const constantTime: Analysis = {
  name: 'constant-time',
  title: 'Constant-time check',
  summary: 'follow the secrets to each branch, address or variable-time instruction that they reach',
  takesNoTraces: true,
  fits: (device) => takesInput(device) && !device.oneTime,
  options: () => ({ vary: { values: [...VARIED], help: 'follow only this secret, and not all of them' } }),
  needs: () => ({}),
  async *run({ job, setup, experiment, file }) {
    const only = VARIED.find((each) => each === setup.options.vary);
    for await (const result of checkConstancy(job, experiment, { only, allow: setup.allow, file }))
      yield { ...result, view: 'constancy' };
  },
};

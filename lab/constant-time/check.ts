// Where a device's control flow, its addresses or its cycles depend on the key or the input. Like a sweep,
// this is the evaluator's view: it chooses the keys, and watches the core itself.
import { formatCount } from '../../emulator/errors.ts';
import { VARIED, type Varied } from '../analyses/tvla.ts';
import type { Analysis } from '../analysis.ts';
import { type Experiment, takesInput } from '../experiment/experiment.ts';
import { workerFor } from '../scope/scope.ts';
import type { Job } from '../worker/pool.ts';
import type { Constancy, Finding } from './checker.ts';
import type { Difference } from './compare.ts';

export type { Finding };

export interface ConstancyResult extends Constancy {
  constantTime: boolean;
  explanation: string;
}

export type ConstancyFrame = ConstancyResult & { view: 'constancy' };

export const WHAT_DIFFERS: Record<Difference, string> = {
  branch: 'branch',
  address: 'memory address',
  time: 'cycle count',
};

const STEPS = 8;

function explain({ varied, calls, cycles: { least, most }, findings }: Constancy): string {
  const secrets = `the ${varied.join(' or the ')}`;
  const time =
    least === most
      ? `Each took ${formatCount(least)} modelled cycles`
      : `They took from ${formatCount(least)} to ${formatCount(most)} modelled cycles`;
  if (findings.length === 0)
    return `In ${formatCount(calls)} calls, no branch, address or cycle count depended on ${secrets}. ${time}. A path that none of them took is not tested.`;
  const places =
    findings.length === 1 ? '1 instruction depends' : `${formatCount(findings.length)} instructions depend`;
  const cache =
    least === most && findings.every(({ kind }) => kind === 'address')
      ? ' An address tells its secret to a cache or to a probe on the bus, even where the time does not.'
      : '';
  return `It is not constant-time: in ${formatCount(calls)} calls, ${places} on ${secrets}. ${time}.${cache}`;
}

/** Yields the result so far now and then, and the whole at the end. `file` is the user's firmware. */
export async function* checkConstancy(
  job: Job,
  experiment: Experiment,
  only?: Varied,
  file?: Uint8Array,
): AsyncGenerator<ConstancyResult, void> {
  const handle = job.newHandle();
  const worker = workerFor(job, handle);
  await worker.openChecker(handle, experiment, only, file);
  for (let progress = 0; progress < 1;) {
    const found = await worker.advanceChecker(handle, 1 / STEPS);
    ({ progress } = found);
    yield { ...found, constantTime: found.findings.length === 0, explanation: explain(found) };
  }
  await worker.release(handle);
}

export const constantTime: Analysis = {
  name: 'constant-time',
  title: 'Constant-time check',
  summary: 'find the instructions whose branch, address or cycles depend on the key or the input',
  takesNoTraces: true,
  fits: (device) => takesInput(device) && !device.oneTime,
  options: () => ({ vary: { values: [...VARIED], help: 'change only this one, and not both in turn' } }),
  needs: () => ({}),
  async *run({ job, setup, experiment, file }) {
    const only = VARIED.find((each) => each === setup.options.vary);
    for await (const result of checkConstancy(job, experiment, only, file))
      yield { ...result, view: 'constancy' };
  },
};

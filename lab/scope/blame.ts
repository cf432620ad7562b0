// Names the instructions behind samples. It goes by the experiment's first call, with a punctual trigger:
// in a trace whose path or trigger differs, the same sample may belong to another instruction.
import { isSmeared, MODELS, type TermName, TERMS, termsOf } from '../../emulator/tracing/models.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Job } from '../workers/pool.ts';
import type { Suspect } from './naming.ts';
import { workerFor } from './scope.ts';
import type { Place } from './track.ts';

export type { Place };

/** Its terms are found only on request. One that has none is only next to a leak. */
export type Culprit = Suspect & Place & { terms?: TermName[] };

const MOST_WITH_TERMS = 200;

/** The experiment whose cycles the samples are, unless they are from a file or have been moved. */
export function traceableIn({
  experiment,
  setup,
}: {
  experiment?: Experiment;
  setup: { prepare?: string[] };
}): Experiment | undefined {
  return setup.prepare?.length ? undefined : experiment;
}

/** The instructions with samples whose value is greater in size than the threshold, strongest first. */
export async function blame(
  job: Job,
  experiment: Experiment,
  values: Float64Array,
  threshold: number,
  file?: Uint8Array,
): Promise<Culprit[]> {
  const found = [];
  for (let position = 0; position < values.length; position++)
    if (Math.abs(values[position] ?? 0) > threshold) found.push(position);
  if (found.length === 0) return [];
  const positions = new Uint32Array(found);
  const passing = found.map((position) => values[position] ?? 0);
  const handle = job.newHandle();
  const culprits = await workerFor(job, handle).blame(
    handle,
    { experiment, file },
    positions,
    new Float64Array(passing),
  );
  return culprits.sort((a, b) => Math.abs(b.value) - Math.abs(a.value) || a.position - b.position);
}

/** The strongest culprits get the terms through which they leak. */
export async function withTerms(
  job: Job,
  experiment: Experiment,
  culprits: Culprit[],
  order: 1 | 2,
  file?: Uint8Array,
): Promise<Culprit[]> {
  const model = MODELS[experiment.model];
  const present = termsOf(model);
  if (culprits.length === 0 || (present.length === 1 && !isSmeared(model) && experiment.jitter === 0))
    return culprits.map((culprit) => ({ ...culprit, terms: present }));
  const handle = job.newHandle();
  const positions = culprits.slice(0, MOST_WITH_TERMS).map(({ position }) => position);
  const terms = await workerFor(job, handle).leakingTerms(handle, { experiment, file }, positions, order);
  // Terms are tested one sample at a time. So at order 2, an instruction that has none may still leak in a pair.
  const known = terms.map((own) => (order === 2 && own.length === 0 ? undefined : own));
  return culprits.map((culprit, index) => ({ ...culprit, terms: known[index] }));
}

export function describeTerms({ terms }: Pick<Culprit, 'terms'>): string {
  return terms?.length === 0 ? 'a neighbour’s' : (terms?.map((term) => TERMS[term].title).join(', ') ?? '');
}

/** The instruction behind each of these samples, or null for one past the end of the trace. */
export async function nameSamples(
  job: Job,
  experiment: Experiment,
  positions: number[],
  file?: Uint8Array,
): Promise<(Place | null)[]> {
  const handle = job.newHandle();
  return workerFor(job, handle).nameSamples(handle, { experiment, file }, positions);
}

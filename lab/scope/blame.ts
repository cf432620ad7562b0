// Names the instructions behind samples. It goes by the experiment's first call, with a punctual trigger:
// in a trace whose path or trigger differs, the same sample may belong to another instruction.
import { isSmeared, TERMS, termsOf } from '../../emulator/tracing/models.ts';
import type { Experiment } from '../core/experiment.ts';
import { inRotation, type Job } from '../workers/job.ts';
import type { Culprit } from './naming.ts';
import type * as tasks from './tasks.ts';
import type { Place } from './track.ts';

const MOST_WITH_TERMS = 200;

/** The instructions with samples whose value is greater in size than the threshold, strongest first. */
export async function blame(
  job: Job,
  experiment: Experiment,
  values: Float64Array,
  threshold: number,
): Promise<Culprit[]> {
  const found = [];
  for (let position = 0; position < values.length; position++)
    if (Math.abs(values[position] ?? 0) > threshold) found.push(position);
  if (found.length === 0) return [];
  const positions = new Uint32Array(found);
  const passing = found.map((position) => values[position] ?? 0);
  return job.run<typeof tasks>('scope').findCulprits(experiment, positions, new Float64Array(passing));
}

/** The strongest culprits get the terms through which they leak. */
export async function withTerms(
  job: Job,
  experiment: Experiment,
  culprits: Culprit[],
  order: 1 | 2,
): Promise<Culprit[]> {
  const { model } = experiment;
  const present = termsOf(model);
  if (culprits.length === 0 || (present.length === 1 && !isSmeared(model) && experiment.jitter === 0))
    return culprits.map((culprit) => ({ ...culprit, terms: present }));
  const positions = culprits.slice(0, MOST_WITH_TERMS).map(({ position }) => position);
  const terms = await job.run<typeof tasks>('scope').findTerms(experiment, positions, order);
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
): Promise<(Place | null)[]> {
  // Always on the same worker, so that only one has to load the disassembler.
  return inRotation(job.workers, 0).run<typeof tasks>('scope').findPlaces(experiment, positions);
}

/** Names samples, each only once. One that is null is no peak, and without an experiment none has a name. */
export function peakNamer(
  job: Job,
  experiment?: Experiment,
): (positions: (number | null)[]) => Promise<(Place | null)[]> {
  const known = new Map<number | null, Place | null>([[null, null]]);
  return async (positions) => {
    const unknown = positions.filter((position): position is number => !known.has(position));
    const places = experiment && unknown.length > 0 ? await nameSamples(job, experiment, unknown) : [];
    for (const [index, position] of unknown.entries()) known.set(position, places[index] ?? null);
    return positions.map((position) => known.get(position) ?? null);
  };
}

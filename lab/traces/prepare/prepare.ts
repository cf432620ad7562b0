// A target whose traces have been through some steps. Each is made afresh when it is asked for.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Watch } from '../../core/pace.ts';
import { type Batch, measuredAlike, type Target } from '../../core/target.ts';
import type { Job } from '../../workers/job.ts';
import { withoutOutliers } from './outliers.ts';
import { resampledLength, standardised } from './signal.ts';
import { MOST_PREPARATIONS, parsePreparation, type Preparation } from './steps.ts';
import type * as tasks from './tasks.ts';
import { tracesOf, type Transform } from './transform.ts';

/** A step learns what is usual from the first traces: so many, or as many as have so many samples. */
const FIRST_TRACES = 48;
const FIRST_SAMPLES = 2 ** 23;

/** One noisy trace is a poor reference. So the first ones are aligned to it and averaged, and that again. */
const REFINEMENTS = 2;

/** Samples times shifts: about a second of work for each trace. */
const MOST_WORK = { align: 2 ** 32, elastic: 2 ** 27 };
const USUAL_REACH = { align: 1000, elastic: 100 };
const USUAL_OUTLIER = 5;

export async function firstTraces(target: Target, most = FIRST_TRACES): Promise<Samples[]> {
  const count = Math.min(most, target.traceCount, Math.ceil(FIRST_SAMPLES / target.sampleCount));
  const traces = [];
  for await (const batch of target.capture({ from: 0, to: count }, { outputs: false }))
    traces.push(...tracesOf(batch));
  return traces;
}

function through(job: Job, target: Target, transform: Transform, sampleCount = target.sampleCount): Target {
  return {
    ...target,
    sampleCount,
    scale: transform.kind === 'standardise' ? 1 : target.scale,
    secondDevice: measuredAlike(target.secondDevice, (own) => through(job, own, transform, sampleCount)),
    async *capture(range, wanted) {
      const waiting: Promise<Batch>[] = [];
      for await (const batch of target.capture(range, wanted)) {
        const result = job.run<typeof tasks>('traces/prepare').transformBatch(batch, transform);
        result.catch(() => undefined);
        if (waiting.push(result) > job.workers.length) yield await (waiting.shift() as Promise<Batch>);
      }
      yield* waiting;
    },
  };
}

function rangeWithin({ sampleCount }: Target, from: number, to: number, what: string): Range {
  if (from < Math.min(to, sampleCount)) return { from, to: Math.min(to, sampleCount) };
  throw new UserError(
    `${what} is empty: it must end after it starts, and the traces have ${formatCount(sampleCount)} samples.`,
  );
}

async function aligned(
  job: Job,
  target: Target,
  kind: 'align' | 'elastic',
  { from, to }: Range,
  given?: number,
): Promise<Target> {
  const width = target.sampleCount;
  const reach = given ?? Math.min(USUAL_REACH[kind], Math.ceil(width / 4));
  if ((to - from) * (2 * reach + 1) > MOST_WORK[kind])
    throw new UserError(
      `${kind} would take too long on ${formatCount(to - from)} samples with shifts of up to ${formatCount(reach)}. Crop the traces first, or allow less of a shift.`,
    );
  let result = target;
  let traces = await firstTraces(target, 1);
  for (let round = 0; round <= REFINEMENTS; round++) {
    if (round > 0) traces = await firstTraces(result);
    const sum = new Float64Array(to - from);
    for (const trace of traces)
      standardised(trace)
        .subarray(from, to)
        .forEach((value, at) => (sum[at] = (sum[at] ?? 0) + value));
    const reference = Float32Array.from(
      kind === 'align' ? standardised(sum) : sum.map((value) => value / traces.length),
    );
    result = through(job, target, { kind, reference, from, reach, width });
  }
  return result;
}

async function applied(
  job: Job,
  target: Target,
  { kind, values: [first, second, third] }: Preparation,
  watch: Watch,
): Promise<Target> {
  const width = target.sampleCount;
  switch (kind) {
    case 'crop': {
      const { from, to } = rangeWithin(target, first ?? 0, second ?? Infinity, 'The crop');
      return through(job, target, { kind, from, to: second ?? Infinity }, to - from);
    }
    case 'lowpass':
    case 'highpass':
      return through(job, target, { kind, period: first ?? Infinity });
    case 'resample': {
      const step = first ?? 1;
      if (step > width)
        throw new UserError(
          `The traces have only ${formatCount(width)} samples, so ${step} cannot make one.`,
        );
      return through(job, target, { kind, step }, resampledLength(width, step));
    }
    case 'standardise':
      return through(job, target, { kind });
    case 'outliers':
      return withoutOutliers(target, await firstTraces(target), first ?? USUAL_OUTLIER, watch);
    case 'align': {
      const margin = first === undefined && second === undefined ? Math.floor(width / 8) : 0;
      return aligned(
        job,
        target,
        kind,
        rangeWithin(target, first ?? margin, second ?? width - margin, 'The pattern'),
        third,
      );
    }
    case 'elastic':
      return aligned(job, target, kind, { from: 0, to: width }, first);
  }
}

export async function prepared(
  job: Job,
  target: Target,
  steps: string[] = [],
  watch: Watch = {},
): Promise<Target> {
  if (steps.length > MOST_PREPARATIONS)
    throw new UserError(`There may be at most ${MOST_PREPARATIONS} steps of preparation.`);
  let result = target;
  for (const step of steps.map(parsePreparation)) result = await applied(job, result, step, watch);
  return result;
}

// A bench whose traces have been through some steps. Each is made afresh when it is asked for.
import { formatCount, UserError } from '../../../common/errors.ts';
import type { Range } from '../../../emulator/tracing/window.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Batch, Bench } from '../../core/target.ts';
import type { Watch } from '../../core/pace.ts';
import type { RemoteWorker } from '../../workers/pool.ts';
import type { Workers } from '../../workers/subjob.ts';
import { withoutOutliers } from './outliers.ts';
import { resampledLength, standardised } from './signal.ts';
import { MOST_PREPARATIONS, parsePreparation, type Preparation } from './steps.ts';
import { type Transform, tracesOf } from './transform.ts';

/** A step learns what is usual from the first traces: so many, or as many as have so many samples. */
const [FIRST_TRACES, FIRST_SAMPLES] = [48, 2 ** 23];

/** One noisy trace is a poor reference. So the first ones are aligned to it and averaged, and that again. */
const REFINEMENTS = 2;

/** Samples times shifts: about a second of work for each trace. */
const MOST_WORK = { align: 2 ** 32, elastic: 2 ** 27 };
const USUAL_REACH = { align: 1000, elastic: 100 };
const USUAL_OUTLIER = 5;

export async function firstTraces(bench: Bench, most = FIRST_TRACES): Promise<Samples[]> {
  const count = Math.min(most, bench.traceCount, Math.ceil(FIRST_SAMPLES / bench.sampleCount));
  const traces = [];
  for await (const batch of bench.capture({ from: 0, to: count }, { outputs: false }))
    traces.push(...tracesOf(batch));
  return traces;
}

/** A second device is prepared in the same way, so that what is learnt on it still fits. */
function through(job: Workers, bench: Bench, transform: Transform, sampleCount = bench.sampleCount): Bench {
  const { profile } = bench;
  const { workers } = job;
  return {
    ...bench,
    sampleCount,
    scale: transform.kind === 'standardise' ? 1 : bench.scale,
    profile:
      profile && (async (key, count) => through(job, await profile(key, count), transform, sampleCount)),
    async *capture(range, wanted) {
      const waiting: Promise<Batch>[] = [];
      let turn = 0;
      for await (const batch of bench.capture(range, wanted)) {
        const result = (workers[turn++ % workers.length] as RemoteWorker).transform(
          job.newHandle(),
          batch,
          transform,
        );
        result.catch(() => undefined);
        if (waiting.push(result) > workers.length) yield await (waiting.shift() as Promise<Batch>);
      }
      yield* waiting;
    },
  };
}

function rangeWithin({ sampleCount }: Bench, from: number, to: number, what: string): Range {
  if (from < Math.min(to, sampleCount)) return { from, to: Math.min(to, sampleCount) };
  throw new UserError(
    `${what} is empty: it must end after it starts, and the traces have ${formatCount(sampleCount)} samples.`,
  );
}

async function aligned(
  job: Workers,
  bench: Bench,
  kind: 'align' | 'elastic',
  { from, to }: Range,
  given?: number,
): Promise<Bench> {
  const width = bench.sampleCount;
  const reach = given ?? Math.min(USUAL_REACH[kind], Math.ceil(width / 4));
  if ((to - from) * (2 * reach + 1) > MOST_WORK[kind])
    throw new UserError(
      `${kind} would take too long on ${formatCount(to - from)} samples with shifts of up to ${formatCount(reach)}. Crop the traces first, or allow less of a shift.`,
    );
  let [result, traces] = [bench, await firstTraces(bench, 1)];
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
    result = through(job, bench, { kind, reference, from, reach, width });
  }
  return result;
}

async function applied(
  job: Workers,
  bench: Bench,
  { kind, values: [first, second, third] }: Preparation,
  watch: Watch,
): Promise<Bench> {
  const width = bench.sampleCount;
  switch (kind) {
    case 'crop': {
      const { from, to } = rangeWithin(bench, first ?? 0, second ?? Infinity, 'The crop');
      return through(job, bench, { kind, from, to: second ?? Infinity }, to - from);
    }
    case 'lowpass':
    case 'highpass':
      return through(job, bench, { kind, period: first ?? Infinity });
    case 'resample': {
      const step = first ?? 1;
      if (step > width)
        throw new UserError(
          `The traces have only ${formatCount(width)} samples, so ${step} cannot make one.`,
        );
      return through(job, bench, { kind, step }, resampledLength(width, step));
    }
    case 'standardise':
      return through(job, bench, { kind });
    case 'outliers':
      return withoutOutliers(bench, await firstTraces(bench), first ?? USUAL_OUTLIER, watch);
    case 'align': {
      const margin = first === undefined && second === undefined ? Math.floor(width / 8) : 0;
      return aligned(
        job,
        bench,
        kind,
        rangeWithin(bench, first ?? margin, second ?? width - margin, 'The pattern'),
        third,
      );
    }
    case 'elastic':
      return aligned(job, bench, kind, { from: 0, to: width }, first);
  }
}

export async function prepared(
  job: Workers,
  bench: Bench,
  steps: string[] = [],
  watch: Watch = {},
): Promise<Bench> {
  if (steps.length > MOST_PREPARATIONS)
    throw new UserError(`There may be at most ${MOST_PREPARATIONS} steps of preparation.`);
  let result = bench;
  for (const step of steps.map(parsePreparation)) result = await applied(job, result, step, watch);
  return result;
}

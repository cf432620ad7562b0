// Runs the kernels on a job's workers. Each worker takes a stretch of the samples, and sees every
// trace in order: so nothing has to be merged, and more workers need no more memory.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { type Range, splitRange } from '../../common/range.ts';
import {
  type Centres,
  Correlation,
  type Hypothesis,
  type Moments,
  type Peaks,
  type Traces,
  Welch,
} from '../../wasm/analysis/kernels.ts';
import { memoryLimit } from '../platform/memory.ts';
import type { Handle } from '../workers/body.ts';
import type { RemoteWorker } from '../workers/pool.ts';
import type { Workers } from '../workers/subjob.ts';
import { cropTraces } from './crop.ts';
import type { LimbReport, Products } from './limbs.ts';
import { type PairScan, type PairTest, scanPairs } from './pairs.ts';

/** A curve is copied three times on its way from a worker, so one of millions of values comes in parts. */
const VALUES_PER_MESSAGE = 2 ** 18;

interface Share extends Range {
  worker: RemoteWorker;
}

class SharedStatistic {
  protected readonly handle: Handle;
  protected readonly shares: Share[];
  private readonly underWay: Promise<unknown>[] = [];
  /** Of the longest trace so far. */
  sampleCount = 0;

  /** `expectedSamples` only balances the load. The last worker also takes all that is beyond. */
  constructor(
    job: Workers,
    expectedSamples: number,
    private readonly bytesPerSample: number,
    open: (worker: RemoteWorker, handle: Handle) => Promise<void>,
  ) {
    this.checkRoom(expectedSamples);
    this.handle = job.newHandle();
    const size = Math.ceil(expectedSamples / job.workers.length);
    this.shares = job.workers.map((worker, index) => ({
      worker,
      from: index * size,
      to: index + 1 < job.workers.length ? (index + 1) * size : Infinity,
    }));
    this.begin(({ worker }) => open(worker, this.handle));
  }

  private checkRoom(sampleCount: number): void {
    const { bytes, name } = memoryLimit();
    const most = Math.floor(bytes / this.bytesPerSample);
    if (sampleCount <= most) return;
    throw new UserError(
      `Traces of ${formatCount(sampleCount)} samples would take this analysis past its ${name}. ` +
        `Choose a window of at most ${formatCount(most)} samples, such as 0:${most}, or a function's name.`,
    );
  }

  /** Starts work whose failure a later call will report. */
  private begin(task: (share: Share) => Promise<void>): void {
    const work = Promise.all(this.shares.map(task));
    work.catch(() => undefined);
    this.underWay.push(work);
  }

  /**
   * A batch is added only when every worker has made the traces that it was asked for before. Waiting for that
   * would leave all but one with nothing to make, so a batch for each worker may still be under way.
   */
  protected async send({ width }: Traces, task: (share: Share) => Promise<void>): Promise<void> {
    this.checkRoom(width);
    this.sampleCount = Math.max(this.sampleCount, width);
    if (this.underWay.length > this.shares.length) await this.underWay.shift();
    this.begin(task);
  }

  /** Frees its memory before the job ends. */
  async close(): Promise<void> {
    await this.ask(({ worker }) => worker.release(this.handle));
  }

  protected async ask<Answer>(question: (share: Share) => Promise<Answer>): Promise<Answer[]> {
    await Promise.all(this.underWay);
    return Promise.all(this.shares.map(question));
  }

  protected async askPerSample(
    question: (worker: RemoteWorker) => Promise<Float64Array>,
  ): Promise<Float64Array> {
    const all = new Float64Array(this.sampleCount);
    await this.ask(async ({ worker, from }) => {
      const part = await question(worker);
      if (part.length > 0) all.set(part, from);
    });
    return all;
  }
}

/** Sums from which each guess at a byte gets a peak. */
class SharedGuesses extends SharedStatistic {
  add(traces: Traces, labels: Uint8Array): Promise<void> {
    return this.send(traces, (share) => share.worker.add(this.handle, cropTraces(traces, share), labels));
  }

  protected async highest(question: (worker: RemoteWorker) => Promise<Peaks>): Promise<Peaks> {
    const answers = await this.ask(async ({ worker, from }) => ({
      from,
      ...(await question(worker)),
    }));
    const best = { heights: new Float64Array(256), positions: new Float64Array(256) };
    for (const { from, heights, positions } of answers) {
      for (const [guess, height] of heights.entries()) {
        if (Math.abs(height) <= Math.abs(best.heights[guess] ?? 0)) continue;
        best.heights[guess] = height;
        best.positions[guess] = from + (positions[guess] ?? 0);
      }
    }
    return best;
  }
}

export class SharedOverwriting extends SharedGuesses {
  peaks(part: number): Promise<Peaks> {
    return this.highest((worker) => worker.overwritingPeaks(this.handle, part));
  }

  curve(part: number, guess: number): Promise<Float64Array> {
    return this.askPerSample((worker) => worker.overwritingCurve(this.handle, part, guess));
  }
}

export class SharedCorrelation extends SharedGuesses {
  peaks(part: number, hypothesis: Hypothesis): Promise<Peaks> {
    return this.highest((worker) => worker.peaks(this.handle, part, hypothesis));
  }

  curve(part: number, hypothesis: Hypothesis, guess: number): Promise<Float64Array> {
    return this.askPerSample((worker) => worker.curve(this.handle, part, hypothesis, guess));
  }

  variances(): Promise<Float64Array> {
    return this.askPerSample((worker) => worker.variances(this.handle));
  }

  snr(part: number): Promise<Float64Array> {
    return this.askPerSample((worker) => worker.snr(this.handle, part));
  }
}

export class SharedWelch extends SharedStatistic {
  /** It takes over the samples: the last worker gets them whole, which leaves no garbage here. */
  add(traces: Traces, groups: Uint8Array): Promise<void> {
    const { samples, count, width } = traces;
    return this.send(traces, ({ worker, from, to }) =>
      to === Infinity
        ? worker.addToWelch(this.handle, { samples, count, width }, groups, { from, to })
        : worker.addToWelch(this.handle, cropTraces(traces, { from, to }), groups),
    );
  }

  async values(set = 0): Promise<Float64Array> {
    const all = new Float64Array(this.sampleCount);
    await this.ask(async ({ worker, from, to }) => {
      for (const part of splitRange({ from: 0, to: Math.min(to, all.length) - from }, VALUES_PER_MESSAGE))
        all.set(await worker.tValues(this.handle, set, part), from + part.from);
    });
    return all;
  }

  async centres(group: number): Promise<Centres> {
    const means = await this.askPerSample((worker) => worker.groupMeans(this.handle, group));
    const deviations = await this.askPerSample((worker) => worker.groupDeviations(this.handle, group));
    return { means, deviations };
  }
}

/** Every sample meets every other here, so one worker has them all. */
async function covarianceOn(
  job: Workers,
  sampleCount: number,
  batches: AsyncIterable<Traces> | Traces[],
): Promise<Moments> {
  const worker = job.workers[0] as RemoteWorker;
  const handle = job.newHandle();
  await worker.openCovariance(handle, sampleCount);
  for await (const traces of batches) await worker.add(handle, traces, new Uint8Array());
  const moments = await worker.moments(handle);
  await worker.release(handle);
  return moments;
}

/** Yields once for each limb, for as long as it is asked to. */
async function* searchLimbs(job: Workers, products: Products): AsyncGenerator<LimbReport, void> {
  const handle = job.newHandle();
  const worker = job.workers[handle.id % job.workers.length] as RemoteWorker;
  await worker.openLimbSearch(handle, products);
  try {
    for (let limb = 0; limb < products.limbCount; limb++) yield await worker.extendLimbs(handle);
  } finally {
    await worker.release(handle);
  }
}

/** The attacker's computer. */
export interface Statistics {
  correlation(sampleCount: number, partCount: number): SharedCorrelation;
  /** It takes as much memory as a correlation. */
  overwriting(sampleCount: number, partCount: number, box: Uint8Array): SharedOverwriting;
  welch(sampleCount: number, order: 1 | 2, setCount?: number): SharedWelch;
  pairs(test: PairTest): AsyncGenerator<PairScan, void>;
  /** For a thousand or two samples at most. It takes over the batches' memory. */
  covariance(sampleCount: number, batches: AsyncIterable<Traces> | Traces[]): Promise<Moments>;
  limbs(products: Products): AsyncGenerator<LimbReport, void>;
}

export function statisticsOn(job: Workers): Statistics {
  return {
    pairs: (test) => scanPairs(job, test),
    limbs: (products) => searchLimbs(job, products),
    correlation: (sampleCount, partCount) =>
      new SharedCorrelation(job, sampleCount, Correlation.bytesPerSample(partCount), (worker, handle) =>
        worker.openCorrelation(handle, partCount),
      ),
    overwriting: (sampleCount, partCount, box) =>
      new SharedOverwriting(job, sampleCount, Correlation.bytesPerSample(partCount), (worker, handle) =>
        worker.openOverwriting(handle, partCount, box),
      ),
    covariance: (sampleCount, batches) => covarianceOn(job, sampleCount, batches),
    welch: (sampleCount, order, setCount) =>
      new SharedWelch(job, sampleCount, Welch.bytesPerSample(order, setCount), (worker, handle) =>
        worker.openWelch(handle, order, setCount),
      ),
  };
}

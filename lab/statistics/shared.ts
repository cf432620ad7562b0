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
  type Overwriting,
  type Peaks,
  type Traces,
  Welch,
} from '../../wasm/analysis/kernels.ts';
import { memoryLimit } from '../platform/memory.ts';
import type { Job } from '../workers/job.ts';
import type { Held, Openers } from '../workers/remote.ts';
import { cropTraces } from './crop.ts';
import type { LimbReport, Products } from './limbs.ts';
import { type PairScan, type PairTest, scanPairs } from './pairs.ts';
import type * as tasks from './tasks.ts';

/** A curve is copied three times on its way from a worker, so one of millions of values comes in parts. */
const VALUES_PER_MESSAGE = 2 ** 18;

/** One worker's stretch of the samples. */
interface Share<Sums> extends Range {
  sums: Held<Sums>;
}

class SharedStatistic<Sums> {
  private readonly shares: Share<Sums>[];
  private readonly underWay: Promise<unknown>[] = [];
  /** Of the longest trace so far. */
  sampleCount = 0;

  /** `expectedSamples` only balances the load. The last worker also takes all that is beyond. */
  constructor(
    { workers }: Job,
    expectedSamples: number,
    private readonly bytesPerSample: number,
    open: (openers: Openers<typeof tasks>) => Held<Sums>,
  ) {
    this.checkRoom(expectedSamples);
    const size = Math.ceil(expectedSamples / workers.length);
    this.shares = workers.map((worker, index) => ({
      sums: open(worker.hold<typeof tasks>('statistics')),
      from: index * size,
      to: index + 1 < workers.length ? (index + 1) * size : Infinity,
    }));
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

  /**
   * A batch is added only when every worker has made the traces that it was asked for before. Waiting for that
   * would leave all but one with nothing to make, so a batch for each worker may still be under way.
   */
  protected async send({ width }: Traces, task: (share: Share<Sums>) => Promise<void>): Promise<void> {
    this.checkRoom(width);
    this.sampleCount = Math.max(this.sampleCount, width);
    if (this.underWay.length > this.shares.length) await this.underWay.shift();
    const adding = Promise.all(this.shares.map(task));
    // A later call reports a failure.
    adding.catch(() => undefined);
    this.underWay.push(adding);
  }

  /** Frees its memory before the job ends. */
  async close(): Promise<void> {
    await this.ask(({ sums }) => sums.release());
  }

  protected async ask<Answer>(question: (share: Share<Sums>) => Promise<Answer>): Promise<Answer[]> {
    await Promise.all(this.underWay);
    return Promise.all(this.shares.map(question));
  }

  protected async askPerSample(question: (sums: Held<Sums>) => Promise<Float64Array>): Promise<Float64Array> {
    const all = new Float64Array(this.sampleCount);
    await this.ask(async ({ sums, from }) => {
      const part = await question(sums);
      if (part.length > 0) all.set(part, from);
    });
    return all;
  }
}

/** Sums from which each guess at a byte gets a peak. */
class SharedGuesses<Sums extends Correlation | Overwriting> extends SharedStatistic<Sums> {
  add(traces: Traces, labels: Uint8Array): Promise<void> {
    return this.send(traces, (share) =>
      (share.sums as Held<Correlation>).add(cropTraces(traces, share), labels),
    );
  }

  protected async highest(question: (sums: Held<Sums>) => Promise<Peaks>): Promise<Peaks> {
    const answers = await this.ask(async ({ sums, from }) => ({ from, ...(await question(sums)) }));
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

class SharedOverwriting extends SharedGuesses<Overwriting> {
  peaks(part: number): Promise<Peaks> {
    return this.highest((sums) => sums.peaks(part));
  }

  curve(part: number, guess: number): Promise<Float64Array> {
    return this.askPerSample((sums) => sums.curve(part, guess));
  }
}

export class SharedCorrelation extends SharedGuesses<Correlation> {
  peaks(part: number, hypothesis: Hypothesis): Promise<Peaks> {
    return this.highest((sums) => sums.peaks(part, hypothesis));
  }

  curve(part: number, hypothesis: Hypothesis, guess: number): Promise<Float64Array> {
    return this.askPerSample((sums) => sums.curve(part, hypothesis, guess));
  }

  variances(): Promise<Float64Array> {
    return this.askPerSample((sums) => sums.variances());
  }

  snr(part: number): Promise<Float64Array> {
    return this.askPerSample((sums) => sums.snr(part));
  }
}

export class SharedWelch extends SharedStatistic<Welch> {
  /** It takes over the samples: the last worker gets them whole, which leaves no garbage here. */
  add(traces: Traces, groups: Uint8Array): Promise<void> {
    const { samples, count, width } = traces;
    return this.send(traces, ({ sums, from, to }) =>
      to === Infinity
        ? sums.add({ samples, count, width }, groups, { from, to })
        : sums.add(cropTraces(traces, { from, to }), groups),
    );
  }

  async values(set = 0): Promise<Float64Array> {
    const all = new Float64Array(this.sampleCount);
    await this.ask(async ({ sums, from, to }) => {
      for (const part of splitRange({ from: 0, to: Math.min(to, all.length) - from }, VALUES_PER_MESSAGE))
        all.set(await sums.values(set, part), from + part.from);
    });
    return all;
  }

  async centres(group: number): Promise<Centres> {
    const means = await this.askPerSample((sums) => sums.means(group));
    const deviations = await this.askPerSample((sums) => sums.deviations(group));
    return { means, deviations };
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
  /** Yields once for each limb, for as long as it is asked to. */
  limbs(products: Products): AsyncGenerator<LimbReport, void>;
}

export function statisticsOn(job: Job): Statistics {
  return {
    pairs: (test) => scanPairs(job, test),
    async *limbs(products) {
      const search = job.nextWorker().hold<typeof tasks>('statistics').limbSearch(products);
      try {
        for (let limb = 0; limb < products.limbCount; limb++) yield await search.extend();
      } finally {
        await search.release();
      }
    },
    correlation: (sampleCount, partCount) =>
      new SharedCorrelation(job, sampleCount, Correlation.bytesPerSample(partCount), (open) =>
        open.correlation(partCount),
      ),
    overwriting: (sampleCount, partCount, box) =>
      new SharedOverwriting(job, sampleCount, Correlation.bytesPerSample(partCount), (open) =>
        open.overwriting(partCount, box),
      ),
    async covariance(sampleCount, batches) {
      // Every sample meets every other here, so one worker has them all.
      const sums = job.nextWorker().hold<typeof tasks>('statistics').covariance(sampleCount);
      for await (const traces of batches) await sums.add(traces);
      const moments = await sums.values();
      await sums.release();
      return moments;
    },
    welch: (sampleCount, order, setCount) =>
      new SharedWelch(job, sampleCount, Welch.bytesPerSample(order, setCount), (open) =>
        open.welch(order, setCount),
      ),
  };
}

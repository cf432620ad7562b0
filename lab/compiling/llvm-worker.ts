// Clang's worker, as its callers see it. It is stopped if a run takes too long, and is otherwise kept.
import { UserError } from '../../common/errors.ts';
import { TOO_MUCH } from '../../compiler/diagnostics.ts';
import type { Job, PoolWorker } from '../workers/job.ts';
import { type Held, RemoteWorker } from '../workers/remote.ts';
import type { Llvm, Output } from './llvm.ts';
import type * as tasks from './tasks.ts';

const PROGRESS_MS = 100;

/** A computer whose first run of Clang takes longer than this is given more time for every run, in proportion. */
const USUAL_FIRST_SECONDS = 2;

class TimeOut extends Error {}

class LlvmWorker {
  private readonly llvm: Held<Llvm>;
  private readonly loaded: Promise<void>;
  private isLoaded = false;
  private slowness = 1;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly worker: PoolWorker) {
    this.llvm = new RemoteWorker(worker.send).hold<typeof tasks>('compiling').openLlvm();
    this.loaded = this.load();
  }

  private async load(): Promise<void> {
    try {
      this.slowness = Math.max(1, (await this.llvm.load()) / USUAL_FIRST_SECONDS);
      this.isLoaded = true;
    } catch (error) {
      this.worker.stopped.throwIfAborted();
      const failure = new UserError(
        `The compiler could not be loaded. It needs the network the first time. (${(error as Error).message})`,
      );
      this.worker.stop(failure);
      throw failure;
    }
  }

  async whenLoaded(onDownload?: (share: number) => void): Promise<void> {
    if (this.isLoaded) return;
    const report = (share: number): void => {
      if (!this.isLoaded) onDownload?.(Math.min(share, 1));
    };
    const timer = setInterval(() => void this.llvm.progress().then(report, () => undefined), PROGRESS_MS);
    report(0);
    await this.loaded.finally(() => clearInterval(timer));
    onDownload?.(1);
  }

  /** Runs go one at a time, so that each is timed alone. Undefined if the worker was stopped before its turn. */
  inTurn(job: Job, seconds: number, run: (llvm: Held<Llvm>) => Promise<Output>): Promise<Output | undefined> {
    const result = this.queue.then(async () => {
      job.signal.throwIfAborted();
      if (this.worker.stopped.aborted) return undefined;
      const timer = setTimeout(() => this.worker.stop(new TimeOut()), 1000 * seconds * this.slowness);
      try {
        return await run(this.llvm);
      } catch (error) {
        if (error instanceof TimeOut) return { diagnostics: [TOO_MUCH] };
        throw error;
      } finally {
        clearTimeout(timer);
      }
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}

const opened = new WeakMap<PoolWorker, LlvmWorker>();

export interface Patience {
  seconds: number;
  onDownload?: (share: number) => void;
}

/** If the job ends, this fails at once, but the download or the run goes on: stopping either would only cost the next job time. */
export async function runLlvm(
  job: Job,
  patience: Patience,
  run: (llvm: Held<Llvm>) => Promise<Output>,
): Promise<Output> {
  job.signal.throwIfAborted();
  const worker = job.openCompilerWorker?.();
  if (!worker) throw new Error('Nothing can be compiled from within a worker.');
  const llvm = opened.get(worker) ?? new LlvmWorker(worker);
  opened.set(worker, llvm);
  const onDownload = (share: number): void => {
    if (!job.signal.aborted) patience.onDownload?.(share);
  };
  const done = new AbortController();
  const ended = new Promise<never>((_, reject) => {
    job.signal.addEventListener('abort', () => reject(job.signal.reason as Error), { signal: done.signal });
  });
  const output = llvm.whenLoaded(onDownload).then(() => llvm.inTurn(job, patience.seconds, run));
  return (await Promise.race([ended, output]).finally(() => done.abort())) ?? runLlvm(job, patience, run);
}

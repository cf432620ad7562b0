import { platform } from '#platform';
import { spawn } from '#spawn';
import { UserError } from '../../common/errors.ts';
import { memoryLimit } from '../platform/memory.ts';
import type { Handle, Tasks } from './body.ts';
import { buffersOfSamples, Cancellation, connect, type Endpoint, type Remote } from './protocol.ts';

export const MOST_WORKERS = 64;

/** Starts a worker, and calls `fail` if it dies. `#spawn` has the platform's own. */
export type Spawn = (fail: (error: Error) => void) => Endpoint & { terminate: () => void };

export type RemoteWorker = Remote<Tasks>;

/** One piece of work on a pool. Whatever the workers hold for it goes when it ends. */
export class Job {
  private handleCount = 0;
  private readonly ended = new AbortController();

  constructor(
    private readonly number: number,
    readonly workers: RemoteWorker[],
  ) {}

  /** Aborts when the job ends. */
  get signal(): AbortSignal {
    return this.ended.signal;
  }

  newHandle(): Handle {
    this.signal.throwIfAborted();
    return { job: this.number, id: this.handleCount++ };
  }

  /** This is also Cancel: work under way fails with a Cancellation, within about 50 ms. */
  end(): void {
    this.ended.abort(new Cancellation());
    for (const worker of this.workers) worker.endJob(this.number).catch(() => undefined);
  }
}

/** Work that kills its worker would do so every time. */
const MOST_DEATHS = 3;

const SILENT_SECONDS = 8;

/** Counted one by one, so that a device which falls asleep meanwhile does not use them all up. */
async function secondsPass(count: number): Promise<void> {
  for (let second = 0; second < count; second++) await new Promise((resolve) => setTimeout(resolve, 1000));
}

interface Member {
  remote: RemoteWorker;
  /** Its calls, under way or yet to come, fail with the reason. */
  stop: (reason: Error) => void;
}

/** Workers for capture and analysis. No result depends on how many there are. */
export class Pool {
  private members: Member[] = [];
  private jobCount = 0;
  private deathCount = 0;
  private readonly resumable = new Map<Job, () => void>();
  /** Called once, when a worker first sends samples. */
  onFirstTrace?: () => void;

  constructor(private readonly chosenSize?: number) {}

  get size(): number {
    return this.chosenSize ?? Math.min(platform.coreCount, memoryLimit().workers);
  }

  private startWorker(): Member {
    const endpoint = spawn((error) => {
      if (this.members.includes(member)) this.recoverFrom(error);
    });
    endpoint.listen((message) => {
      if (!this.onFirstTrace || buffersOfSamples(message).length === 0) return;
      this.onFirstTrace();
      this.onFirstTrace = undefined;
    });
    const { remote, hangUp } = connect<Tasks>(endpoint);
    const member: Member = {
      remote,
      stop(reason) {
        hangUp(reason);
        endpoint.terminate();
      },
    };
    remote.limitMemory(memoryLimit().mode).catch(() => undefined);
    return member;
  }

  /** If the workers are lost, a job with `resume` is ended and that is called. Any other job fails. */
  startJob(resume?: () => void): Job {
    while (this.members.length < this.size) this.members.push(this.startWorker());
    const job = new Job(
      this.jobCount++,
      this.members.map(({ remote }) => remote),
    );
    if (resume) this.resumable.set(job, resume);
    job.signal.addEventListener('abort', () => this.resumable.delete(job));
    return job;
  }

  private recoverFrom(error: Error): void {
    this.deathCount = (this.deathCount + 1) % (MOST_DEATHS + 1);
    if (this.deathCount > 0) this.restart(error);
    else this.close(error);
  }

  /** Replaces all the workers, since each holds a part of the same sums. */
  restart(reason: Error): void {
    const interrupted = [...this.resumable];
    for (const [job] of interrupted) job.end();
    this.close(reason);
    for (const [, resume] of interrupted) resume();
  }

  /** For when the device wakes: a system that reclaims a worker does not say so. */
  async checkWorkers(): Promise<void> {
    this.deathCount = 0;
    const [asked] = this.members;
    const answers = Promise.allSettled(this.members.map(({ remote }) => remote.ping()));
    const haveAnswered = await Promise.race([answers, secondsPass(SILENT_SECONDS)]);
    if (!haveAnswered && this.members[0] === asked)
      this.restart(new UserError('This was interrupted while the device slept. Start it again.'));
  }

  /** Stops the workers, and fails their work. A later job starts new ones. */
  close(reason: Error = new Cancellation()): void {
    this.resumable.clear();
    for (const { stop } of this.members.splice(0)) stop(reason);
  }
}

/** The results of `start` for each item, in order, with up to `depth` of them under way at once. */
export async function* pipelined<Item, Result>(
  items: Iterable<Item>,
  depth: number,
  start: (item: Item, index: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const waiting: Promise<Result>[] = [];
  let index = 0;
  for (const item of items) {
    const result = start(item, index++);
    // A failure counts when its turn comes, and not at all if the caller has left by then.
    result.catch(() => undefined);
    waiting.push(result);
    if (waiting.length >= depth) yield await (waiting.shift() as Promise<Result>);
  }
  yield* waiting;
}

/** On workers of its own, which stop afterwards. */
export async function withJob<Result>(
  workers: number | undefined,
  work: (job: Job, pool: Pool) => Promise<Result>,
): Promise<Result> {
  const pool = new Pool(workers);
  try {
    return await work(pool.startJob(), pool);
  } finally {
    pool.close();
  }
}

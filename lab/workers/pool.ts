import { platform } from '#platform';
import { spawn } from '#spawn';
import { UserError } from '../../common/errors.ts';
import { memoryLimit } from '../platform/memory.ts';
import { Job, type PoolWorker } from './job.ts';
import type { Order } from './orders.ts';
import { Cancellation, connect, movedWith } from './protocol.ts';

export const MOST_WORKERS = 64;

/** Work that kills its worker would do so every time. */
const MOST_DEATHS = 3;

const SILENT_SECONDS = 8;

/** Counted one by one, so that a device which falls asleep meanwhile does not use them all up. */
async function secondsPass(count: number): Promise<void> {
  for (let second = 0; second < count; second++) await new Promise((resolve) => setTimeout(resolve, 1000));
}

/** Workers for capture and analysis. No result depends on how many there are. */
export class Pool {
  private readonly members: PoolWorker[] = [];
  private attacker?: PoolWorker;
  private compiler?: PoolWorker;
  private deathCount = 0;
  private readonly resumable = new Map<Job, () => void>();
  /** Called once, when a worker first sends samples. */
  onFirstTrace?: () => void;

  /** With `hasAttackWorker`, one more worker runs the attacks, so that none can freeze a page. */
  constructor(
    private readonly chosenSize?: number,
    private readonly hasAttackWorker = false,
  ) {}

  get size(): number {
    return this.chosenSize ?? Math.min(platform.coreCount, memoryLimit().workers);
  }

  private get everyMember(): PoolWorker[] {
    return this.members.concat(this.attacker ?? [], this.compiler ?? []);
  }

  private startWorker(): PoolWorker {
    const stopping = new AbortController();
    const endpoint = spawn((error) => {
      if (!stopping.signal.aborted) this.recoverFrom(error);
    });
    endpoint.listen((message) => {
      if (!this.onFirstTrace || movedWith(message).length === 0) return;
      this.onFirstTrace();
      this.onFirstTrace = undefined;
    });
    const { send, hangUp } = connect<Order>(endpoint);
    send({ kind: 'limit-memory', mode: memoryLimit().mode }).catch(() => undefined);
    return {
      send,
      stopped: stopping.signal,
      stop(reason) {
        stopping.abort(reason);
        hangUp(reason);
        endpoint.terminate();
      },
    };
  }

  private openCompilerWorker(): PoolWorker {
    if (!this.compiler || this.compiler.stopped.aborted) this.compiler = this.startWorker();
    return this.compiler;
  }

  /** If the workers are lost, a job with `resume` is ended and that is called. Any other job fails. */
  startJob(resume?: () => void): Job {
    while (this.members.length < this.size) this.members.push(this.startWorker());
    const job = new Job(
      this.members.map(({ send }) => send),
      this.hasAttackWorker ? () => (this.attacker ??= this.startWorker()) : undefined,
      () => this.openCompilerWorker(),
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
    const answers = Promise.allSettled(this.everyMember.map(({ send }) => send({ kind: 'ping' })));
    const haveAnswered = await Promise.race([answers, secondsPass(SILENT_SECONDS)]);
    if (!haveAnswered && this.members[0] === asked)
      this.restart(new UserError('This was interrupted while the device slept. Start it again.'));
  }

  /** Stops the workers, and fails their work. A later job starts new ones. */
  close(reason: Error = new Cancellation()): void {
    this.resumable.clear();
    for (const { stop } of this.everyMember) stop(reason);
    this.members.length = 0;
    this.attacker = undefined;
    this.compiler = undefined;
  }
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

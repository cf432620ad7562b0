import type { Order } from './orders.ts';
import { Cancellation } from './protocol.ts';
import { type Remote, RemoteWorker } from './remote.ts';

export type Send = (order: Order) => Promise<unknown>;

/** `stopped` aborts if it is lost. */
export interface PoolWorker {
  send: Send;
  stopped: AbortSignal;
  /** Its calls, under way or yet to come, fail with the reason. */
  stop: (reason: Error) => void;
}

/** One piece of work on a pool. Whatever the workers hold for it goes when it ends. */
export class Job {
  private static count = 0;
  private readonly number = Job.count++;
  private readonly ended = new AbortController();
  /** It starts at the job's number, so that jobs which run side by side begin on different workers. */
  private turn = this.number;
  readonly workers: RemoteWorker[];

  /** Without `openAttackWorker`, attacks run on the caller's own thread. */
  constructor(
    private readonly connections: Send[],
    readonly openAttackWorker?: () => PoolWorker,
    /** Clang has a worker of its own, which can be stopped without harm to other work. A job within a worker has none. */
    readonly openCompilerWorker?: () => PoolWorker,
  ) {
    this.workers = connections.map(
      (send) =>
        new RemoteWorker(async (order) => {
          this.signal.throwIfAborted();
          return send({ ...order, job: this.number });
        }),
    );
  }

  /** Aborts when the job ends. */
  get signal(): AbortSignal {
    return this.ended.signal;
  }

  /** Each worker in turn. */
  nextWorker(): RemoteWorker {
    return inRotation(this.workers, this.turn++);
  }

  /** The tasks of a folder within lab/, on the next worker. `Tasks` is the type of its tasks.ts. */
  run<Tasks>(folder: string): Remote<Tasks> {
    return this.nextWorker().run(folder);
  }

  /** A worker for tasks that hold nothing, and may be asked for after the job has ended. */
  lastingWorker(): RemoteWorker {
    return new RemoteWorker(this.connections[0] as Send);
  }

  /** A job on the same workers, which ends with this one at the latest. */
  startSubjob(): Job {
    this.signal.throwIfAborted();
    const subjob = new Job(this.connections, this.openAttackWorker, this.openCompilerWorker);
    this.signal.addEventListener('abort', () => subjob.end(), { signal: subjob.signal });
    return subjob;
  }

  /** This is also Cancel: work under way fails with a Cancellation, within about 50 ms. */
  end(): void {
    this.ended.abort(new Cancellation());
    for (const send of this.connections) send({ kind: 'end-job', job: this.number }).catch(() => undefined);
  }
}

/** Runs a part of a long job, and then frees all that the workers hold for that part. */
export async function inSubjob<Result>(job: Job, work: (subjob: Job) => Promise<Result>): Promise<Result> {
  const subjob = job.startSubjob();
  try {
    return await work(subjob);
  } finally {
    subjob.end();
  }
}

/** The one of these whose turn it is. */
export const inRotation = <Item>(items: Item[], turn: number): Item => items[turn % items.length] as Item;

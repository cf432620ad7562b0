// What a worker does, in a browser and in Node alike. It knows no task: each lives in its owner's tasks.ts.
import type { Device, DeviceReference } from '../core/device.ts';
import { limitMemory } from '../platform/memory.ts';
import { type Order, type Task, unpackArguments } from './orders.ts';
import { answerCalls, Cancellation, type Endpoint } from './protocol.ts';
import { attend, finish, isAttentionDue, running, type Work } from './work.ts';

export interface Lookups {
  loadTasks: (folder: string) => Promise<unknown>;
  resolveDevice: (reference: DeviceReference) => Device;
}

/** What a job has on this worker, by number. An object that could not be made fails each use of it. */
type Holdings = Map<number, Promise<unknown>>;

const isWork = (value: unknown): value is Work<unknown> =>
  Object.prototype.toString.call(value) === '[object Generator]';

export function serve(endpoint: Endpoint, { loadTasks, resolveDevice }: Lookups): void {
  const jobs = new Map<number | undefined, Holdings>();
  let queue: Promise<unknown> = Promise.resolve();
  let current: (Order & Task) | undefined;

  /** Tasks run one at a time and in the order they came, as they share what a job holds. */
  function inTurn(task: () => unknown): Promise<unknown> {
    const result = queue.then(async () => {
      if (isAttentionDue()) await attend();
      return task();
    });
    queue = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  async function perform(task: Order & Task, holdings: Holdings): Promise<unknown> {
    const { job, on, name, args } = task;
    current = task;
    running.progress = 0;
    running.check = () => {
      if (!jobs.has(job)) throw new Cancellation();
    };
    try {
      running.check();
      const owner = await (typeof on === 'string' ? loadTasks(on) : holdings.get(on));
      const method = (owner as Record<string, (...args: unknown[]) => unknown>)[name];
      const result = await method?.apply(owner, unpackArguments(args, resolveDevice));
      return isWork(result) ? await finish(result) : result;
    } finally {
      current = undefined;
    }
  }

  function enqueue(task: Order & Task): Promise<unknown> {
    const holdings = jobs.get(task.job) ?? new Map<number, Promise<unknown>>();
    jobs.set(task.job, holdings);
    const result = inTurn(() => perform(task, holdings));
    if (task.hold === undefined) return result;
    holdings.set(task.hold, result);
    return result.then(() => undefined);
  }

  answerCalls(endpoint, (order: Order) => {
    switch (order.kind) {
      case 'task':
        return enqueue(order);
      case 'release':
        return inTurn(() => jobs.get(order.job)?.delete(order.on));
      case 'progress':
        return current?.job === order.job && current?.on === order.on ? running.progress : 0;
      case 'end-job':
        return jobs.delete(order.job);
      case 'limit-memory':
        limitMemory(order.mode);
        return true;
      case 'ping':
        return true;
    }
  });
}

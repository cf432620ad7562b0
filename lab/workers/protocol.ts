// Calls between the pool and its workers.
import { UserError } from '../../common/errors.ts';

/** One end of a channel to or from a worker. */
export interface Endpoint {
  post: (message: unknown, transfer: ArrayBuffer[]) => void;
  listen: (receive: (message: unknown) => void) => void;
}

/** Samples are moved, not copied: whoever sends them has no more use of them. */
export function buffersOfSamples(value: unknown, depth = 0): ArrayBuffer[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || depth > 3) return [];
  if ('samples' in value && ArrayBuffer.isView(value.samples)) return [value.samples.buffer as ArrayBuffer];
  return Object.values(value).flatMap((inner) => buffersOfSamples(inner, depth + 1));
}

/** What the work of a job fails with once the job has ended. */
export class Cancellation extends Error {
  override name = 'Cancellation';
  override message = 'The job was cancelled.';
}

interface Call {
  id: number;
  task: string;
  args: unknown[];
}

interface Answer {
  id: number;
  result?: unknown;
  /** A copied error loses its class, so its name travels beside it. */
  failure?: { error: Error; name: string };
}

type Task = (...args: never[]) => unknown;

/** A worker's tasks, as the pool calls them. */
export type Remote<Tasks extends Record<string, Task>> = {
  [Name in keyof Tasks]: (...args: Parameters<Tasks[Name]>) => Promise<Awaited<ReturnType<Tasks[Name]>>>;
};

function withClass({ error, name }: NonNullable<Answer['failure']>): Error {
  if (name === 'UserError') return new UserError(error.message);
  return name === 'Cancellation' ? new Cancellation() : error;
}

/** The worker's end. */
export function answerCalls({ post, listen }: Endpoint, tasks: Record<string, Task>): void {
  async function answer({ id, task, args }: Call): Promise<void> {
    try {
      const message = { id, result: await tasks[task]?.(...(args as never[])) };
      post(message, buffersOfSamples(message));
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      post({ id, failure: { error, name: error.name } }, []);
    }
  }
  listen((call) => void answer(call as Call));
}

/** The pool's end. After `hangUp`, calls under way or yet to come fail with its reason. */
export function connect<Tasks extends Record<string, Task>>({
  post,
  listen,
}: Endpoint): { remote: Remote<Tasks>; hangUp: (reason: Error) => void } {
  // Not a Map: V8 keeps a Map's outgrown tables, and so every answer, until a full collection.
  const waiting: Record<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }> = {};
  let callCount = 0;
  let ending: Error | undefined;

  function settle({ id, result, failure }: Answer): void {
    if (failure) waiting[id]?.reject(withClass(failure));
    else waiting[id]?.resolve(result);
    Reflect.deleteProperty(waiting, id);
  }
  listen((answer) => settle(answer as Answer));

  const call = (task: string, ...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (ending) throw ending;
      const message = { id: callCount++, task, args };
      post(message, buffersOfSamples(message));
      waiting[message.id] = { resolve, reject };
    });

  return {
    // With a `then`, it would be taken for a promise.
    remote: new Proxy({} as Remote<Tasks>, {
      get: (_, task: string) => (task === 'then' ? undefined : call.bind(null, task)),
    }),
    hangUp(reason) {
      ending = reason;
      for (const { reject } of Object.values(waiting)) reject(reason);
    },
  };
}

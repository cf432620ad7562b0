// Calls and their answers, over a channel between two threads.
import { UserError } from '../../common/errors.ts';

/** One end of a channel. */
export interface Endpoint {
  post: (message: unknown, transfer: Transferable[]) => void;
  listen: (receive: (message: unknown) => void) => void;
}

/** Samples and ports are moved, not copied: whoever sends them has no more use of them. */
export function movedWith(value: unknown, depth = 4): Transferable[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || depth < 0) return [];
  if (value instanceof MessagePort) return [value];
  if ('samples' in value && ArrayBuffer.isView(value.samples)) return [value.samples.buffer];
  return Object.values(value).flatMap((inner) => movedWith(inner, depth - 1));
}

/** What the work of a job fails with once the job has ended. */
export class Cancellation extends Error {
  override name = 'Cancellation';
  override message = 'The job was cancelled.';
}

interface Message {
  id: number;
  /** An answer has none. */
  call?: unknown;
  result?: unknown;
  /** A copied error loses its class, so its name travels beside it. */
  failure?: { error: Error; name: string };
}

function withClass({ error, name }: NonNullable<Message['failure']>): Error {
  if (name === 'UserError') return new UserError(error.message);
  return name === 'Cancellation' ? new Cancellation() : error;
}

/** `respond` states the type of the calls. */
export function answerCalls({ post, listen }: Endpoint, respond: (call: never) => unknown): void {
  async function answer({ id, call }: Message): Promise<void> {
    if (call === undefined) return;
    try {
      const message = { id, result: await respond(call as never) };
      post(message, movedWith(message));
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      post({ id, failure: { error, name: error.name } }, []);
    }
  }
  listen((message) => void answer(message as Message));
}

interface Connection<Call> {
  send: (call: Call) => Promise<unknown>;
  /** Calls under way, or yet to come, fail with the reason. */
  hangUp: (reason: Error) => void;
}

export function connect<Call>({ post, listen }: Endpoint): Connection<Call> {
  // Not a Map: V8 keeps a Map's outgrown tables, and so every answer, until a full collection.
  const waiting: Record<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }> = {};
  let callCount = 0;
  let ending: Error | undefined;

  listen((message) => {
    const { id, call, result, failure } = message as Message;
    if (call !== undefined) return;
    if (failure) waiting[id]?.reject(withClass(failure));
    else waiting[id]?.resolve(result);
    Reflect.deleteProperty(waiting, id);
  });

  return {
    send: (call) =>
      new Promise((resolve, reject) => {
        if (ending) throw ending;
        const message = { id: callCount++, call };
        post(message, movedWith(message));
        waiting[message.id] = { resolve, reject };
      }),
    hangUp(reason) {
      ending = reason;
      for (const { reject } of Object.values(waiting)) reject(reason);
    },
  };
}

/** The end of a channel that a port, a browser's worker or that worker's own scope is. */
export function endpointOf(port: Pick<MessagePort, 'postMessage' | 'addEventListener'>): Endpoint {
  return {
    post: (message, transfer) => port.postMessage(message, transfer),
    listen: (receive) => port.addEventListener('message', ({ data }) => receive(data)),
  };
}

/** Starts a worker, and calls `fail` if it dies. `#spawn` has the platform's own. */
export type Spawn = (fail: (error: Error) => void) => Endpoint & { terminate: () => void };

// Calls between the pool and its workers.
import { type BirpcReturn, createBirpc } from 'birpc';
import { UserError } from '../../emulator/errors.ts';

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

/** A copied error loses its class, so its name travels beside it. */
interface Message {
  e?: Error;
  errorName?: string;
}

function withErrorClass(message: Message): Message {
  if (message.errorName === 'UserError') return { ...message, e: new UserError(message.e?.message) };
  return message.errorName === 'Cancellation' ? { ...message, e: new Cancellation() } : message;
}

export function connect<Remote extends object>(endpoint: Endpoint, local: object): BirpcReturn<Remote> {
  return createBirpc<Remote>(local as Record<string, never>, {
    post: (message) => {
      endpoint.post(message, buffersOfSamples(message));
    },
    on: endpoint.listen,
    serialize: (message: Message) => ({ ...message, errorName: message.e?.name }),
    deserialize: withErrorClass,
    timeout: -1,
  });
}

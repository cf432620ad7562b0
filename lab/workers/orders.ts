// What a worker is asked to do.
import { type Device, type DeviceReference, referenceTo } from '../core/device.ts';
import type { Experiment } from '../core/experiment.ts';
import type { MemoryMode } from '../platform/memory.ts';

/** Calls `name`, which a folder's tasks.ts exports, or which is a method of an object that the worker holds. */
export interface Task {
  kind: 'task';
  /** A folder within lab/, or the number of the object. */
  on: string | number;
  name: string;
  args: unknown[];
  /** The worker holds the result under this number, and does not send it. */
  hold?: number;
}

/** A task and a release wait their turn. The other orders act at once. */
export type Order = { job?: number } & (
  | Task
  | { kind: 'release' | 'progress'; on: number }
  | { kind: 'end-job' | 'ping' }
  | { kind: 'limit-memory'; mode: MemoryMode }
);

/** Changes the device of each experiment among a task's arguments, which may also come in a list. */
function withDevices(args: unknown[], change: (device: never) => unknown): unknown[] {
  const isExperiment = (value: unknown): value is Experiment =>
    value instanceof Object && 'device' in value && 'seed' in value;
  return args.map((value) => {
    if (isExperiment(value)) return { ...value, device: change(value.device as never) };
    return Array.isArray(value) && isExperiment(value[0]) ? withDevices(value, change) : value;
  });
}

/** A device has functions, which cannot be sent. So a reference to it travels in its place. */
export const packArguments = (args: unknown[]): unknown[] => withDevices(args, referenceTo);

export function unpackArguments(args: unknown[], resolve: (reference: DeviceReference) => Device): unknown[] {
  return withDevices(args, resolve);
}

import type { Handle } from './body.ts';
import type { Job, RemoteWorker } from './pool.ts';

/** Workers, and names for what they hold: a job, or a part of one. */
export type Workers = Pick<Job, 'workers' | 'newHandle'>;

/** Runs a part of a long job, and then frees all that the workers hold for that part. */
export async function inSubjob<Result>(
  job: Workers,
  work: (subjob: Workers) => Promise<Result>,
): Promise<Result> {
  const { workers } = job;
  const handles: Handle[] = [];
  const newHandle = (): Handle => {
    const handle = job.newHandle();
    handles.push(handle);
    return handle;
  };
  const result = await work({ workers, newHandle });
  await Promise.all(handles.flatMap((handle) => workers.map((worker) => worker.release(handle))));
  return result;
}

/** Gives one of the workers a task that keeps nothing. */
export function onOneWorker<Result>(
  job: Workers,
  task: (worker: RemoteWorker, handle: Handle) => Promise<Result>,
): Promise<Result> {
  return inSubjob(job, ({ workers, newHandle }) => {
    const handle = newHandle();
    return task(workers[handle.id % workers.length] as RemoteWorker, handle);
  });
}

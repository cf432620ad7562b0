import type { Job } from '../../lab/workers/job.ts';
import { useKept } from '../ui/kept.ts';
import { useTask } from '../ui/Task.tsx';

export interface Task<Result> {
  /** All that its result depends on. */
  key: string;
  /** Its result in an earlier run, if that was kept. */
  kept?: Result;
  /** It may report a partial result on the way. */
  run: (job: Job, report: (partial: Result) => void) => Promise<Result>;
}

interface Running<Result> {
  key: string;
  total: number;
  partial?: Result;
}

export interface Queue<Result> {
  /** Those that have been run here. */
  finished: ReadonlyMap<string, Result>;
  /** Finished; or partial, if it is the running one; or else kept. */
  resultOf: (task: Task<Result>) => Result | undefined;
  running?: Running<Result>;
  secondsLeft?: number;
  error?: unknown;
  /** Runs those that have not been run here, in order, in place of whatever was running. */
  start: (tasks: Task<Result>[]) => void;
  cancel: () => void;
}

/** Runs tasks one at a time, and keeps their results. */
export function useQueue<Result>(name: string): Queue<Result> {
  const [finished] = useKept(`results of ${name}`, new Map<string, Result>());
  const { progress, result, error, start, cancel } = useTask<Running<Result> | undefined>(name);
  const running = progress && result;

  function runAll(asked: Task<Result>[]): void {
    start('Running', async (job, report, show) => {
      const tasks = asked.filter(({ key }) => !finished.has(key));
      const total = tasks.length;
      for (const [done, { key, run }] of tasks.entries()) {
        report(done / total);
        show({ key, total });
        finished.set(key, await run(job, (partial) => job.signal.aborted || show({ key, total, partial })));
      }
      return undefined;
    });
  }

  return {
    finished,
    resultOf: ({ key, kept }) => finished.get(key) ?? (key === running?.key ? running.partial : kept),
    running,
    secondsLeft: progress?.secondsLeft,
    error,
    start: runAll,
    cancel,
  };
}

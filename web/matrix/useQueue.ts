import { useEffect, useRef, useState } from 'react';
import type { Job } from '../../lab/worker/pool.ts';
import { pool } from '../ui/pool.ts';

export interface Task<Result> {
  key: string;
  /** It may report a partial result on the way. */
  run: (job: Job, report: (partial: Result) => void) => Promise<Result>;
}

export interface Queue<Result> {
  /** Finished, or partial if it is the running one. */
  resultOf: (key: string) => Result | undefined;
  running?: { key: string; done: number; total: number; secondsLeft?: number };
  error?: unknown;
  /** Runs those that have no result yet, in order, in place of whatever was running. */
  start: (tasks: Task<Result>[]) => void;
  cancel: () => void;
}

/** Runs tasks one at a time. Results go into `kept`, which outlives a visit to the playground. */
export function useQueue<Result>(kept: Map<string, Result>): Queue<Result> {
  const [state, setState] = useState<Pick<Queue<Result>, 'running' | 'error'> & { partial?: Result }>({});
  const current = useRef<Job>(undefined);
  useEffect(() => () => current.current?.end(), []);

  async function runAll(asked: Task<Result>[]): Promise<void> {
    const tasks = asked.filter(({ key }) => !kept.has(key));
    current.current?.end();
    const [job, began] = [(current.current = pool.startJob(() => void runAll(tasks))), performance.now()];
    const show = (next: typeof state): void => {
      if (!job.signal.aborted) setState(next);
    };
    try {
      for (const [done, { key, run }] of tasks.entries()) {
        const left = ((performance.now() - began) * (tasks.length - done)) / done / 1000;
        const running = {
          key,
          done,
          total: tasks.length,
          secondsLeft: done > 0 ? Math.ceil(left) : undefined,
        };
        show({ running });
        kept.set(key, await run(job, (partial) => show({ running, partial })));
      }
      show({});
    } catch (error) {
      show({ error });
    } finally {
      job.end();
    }
  }

  return {
    ...state,
    resultOf: (key) => kept.get(key) ?? (key === state.running?.key ? state.partial : undefined),
    start: (tasks) => void runAll(tasks),
    cancel() {
      current.current?.end();
      setState({});
    },
  };
}

// Long work on the page's workers, with progress, an estimate and Cancel.
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { Job } from '../../lab/worker/pool.ts';
import { Problem } from './fields.tsx';
import { pool } from './pool.ts';

interface Progress {
  doing: string;
  fraction?: number;
  secondsLeft?: number;
}

type Work = (job: Job, report: (fraction: number, doing?: string) => void) => Promise<void>;

export interface Task {
  progress?: Progress;
  error?: unknown;
  /** In place of any that is running. */
  start: (doing: string, work: Work) => void;
  cancel: () => void;
}

const REPORT_MS = 100;

export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, 'progress' | 'error'>>({});
  const running = useRef<Job>(undefined);
  useEffect(() => () => running.current?.end(), []);

  const start = useCallback((doing: string, work: Work) => {
    running.current?.end();
    const [job, begun] = [(running.current = pool.startJob()), performance.now()];
    let told = begun;
    setState({ progress: { doing } });
    const finish = (error?: unknown): void => {
      if (!job.signal.aborted) setState({ error });
      job.end();
    };
    work(job, (fraction, now = doing) => {
      job.signal.throwIfAborted();
      if (performance.now() - told < REPORT_MS) return;
      told = performance.now();
      const secondsLeft = fraction > 0 ? Math.ceil(((told - begun) * (1 / fraction - 1)) / 1000) : undefined;
      setState({ progress: { doing: now, fraction, secondsLeft } });
    }).then(() => finish(), finish);
  }, []);

  function cancel(): void {
    running.current?.end();
    setState({});
  }
  return { ...state, start, cancel };
}

export function TaskStatus({ task: { progress, error, cancel } }: { task: Task }): ReactNode {
  if (!progress) return <Problem error={error} />;
  const { doing, fraction, secondsLeft } = progress;
  return (
    <div className="field" role="status">
      <span className="row muted">
        {doing}…{secondsLeft !== undefined && ` About ${secondsLeft} s left.`}
        <button className="quiet" onClick={cancel}>
          Cancel
        </button>
      </span>
      <progress value={fraction} aria-label={doing} />
    </div>
  );
}

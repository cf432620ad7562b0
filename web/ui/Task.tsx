// Long work on the page's workers, with progress, an estimate and Cancel. It goes on when its page is left.
import type { ReactNode } from 'react';
import type { Job } from '../../lab/workers/job.ts';
import { Problem } from './fields.tsx';
import { Cell, type Inputs, useCell, useMade } from './kept.ts';
import { pool } from './pool.ts';

interface Progress {
  doing: string;
  fraction?: number;
  secondsLeft?: number;
}

/** `report` and `show` throw once the work is cancelled. If the workers are lost, the work is started again. */
type Work<Result> = (
  job: Job,
  report: (fraction: number, doing?: string) => void,
  show: (partial: Result) => void,
) => Promise<Result>;

interface Status<Result> {
  /** Only while it runs. */
  progress?: Progress;
  /** What the work returned; or, until then and after a Cancel, the last that it showed. */
  result?: Result;
  error?: unknown;
}

export interface Task<Result = void> extends Status<Result> {
  /** In place of any that is running. */
  start: (doing: string, work: Work<Result>) => void;
  cancel: () => void;
}

const REPORT_MS = 100;

class Runner<Result> extends Cell<Status<Result>> {
  private job?: Job;

  readonly start = (doing: string, work: Work<Result>): void => {
    this.job?.end();
    const job = pool.startJob(() => this.start(doing, work));
    this.job = job;
    this.set({ progress: { doing } });

    const begun = performance.now();
    let told = begun;
    const report = (fraction: number, now = doing): void => {
      job.signal.throwIfAborted();
      if (performance.now() - told < REPORT_MS) return;
      told = performance.now();
      const secondsLeft = fraction > 0 ? Math.ceil(((told - begun) * (1 / fraction - 1)) / 1000) : undefined;
      this.set({ ...this.value, progress: { doing: now, fraction, secondsLeft } });
    };
    const show = (result: Result): void => {
      job.signal.throwIfAborted();
      this.set({ ...this.value, result });
    };
    const finish = (status: Status<Result>): void => {
      if (!job.signal.aborted) this.set(status);
      job.end();
    };
    work(job, report, show).then(
      (result) => finish({ result }),
      (error: unknown) => finish({ result: this.value.result, error }),
    );
  };

  readonly cancel = (): void => {
    this.job?.end();
    this.set({ result: this.value.result });
  };
}

/** When an input changes, the work is cancelled, and its result and its error go. */
export function useTask<Result = void>(name: string, inputs: Inputs = []): Task<Result> {
  const runner = useMade(name, inputs, () => new Runner<Result>({})).value as Runner<Result>;
  const [status] = useCell(runner);
  return { ...status, start: runner.start, cancel: runner.cancel };
}

export function TaskStatus<Result>({ task: { progress, error, cancel } }: { task: Task<Result> }): ReactNode {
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

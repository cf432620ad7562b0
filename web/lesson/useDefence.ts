// The state of a step in which the student writes C. A verdict goes with its code. The marks on the lines stay while
// the student mends those lines.
import type { Trial } from '../../lab/running/workshop/types.ts';
import { judgeCode } from '../../lessons/defending.ts';
import type { Defence, Verdict } from '../../lessons/lesson.ts';
import { useTask } from '../ui/Task.tsx';
import { type StepSource, useAnswering } from './answering.ts';
import { requirePrediction, type StepState, verdictOfError } from './useStep.ts';

interface Checked {
  code: string;
  trial?: Trial;
  verdict?: Verdict;
}

interface DefenceState extends StepState {
  code: string;
  trial?: Trial;
  /** The trial is of other code than that in the editor. */
  isStale: boolean;
  isRunning: boolean;
  cancel: () => void;
}

export function useDefence(source: StepSource<Defence>): DefenceState {
  const { position, step, record } = source;
  const answering = useAnswering(source);
  const code = answering.answer as string;
  const work = useTask<Checked>(`trial of step ${position}`, [step, record.prediction]);
  const isStale = work.result !== undefined && work.result.code !== code;
  const isRunning = work.progress !== undefined;
  const isBusy = isRunning && !isStale;

  function check(): void {
    if (isBusy) return;
    work.start('Checking', async (job, _report, show) => {
      show({ code });
      requirePrediction(source);
      const judged = await judgeCode(job, step, code, {
        isWatched: true,
        onTrial: (trial) => show({ code, trial }),
      });
      job.signal.throwIfAborted();
      answering.recordCheck(judged.verdict.passed);
      return { code, ...judged };
    });
  }

  const verdict = work.error ? verdictOfError(work.error) : work.result?.verdict;
  return {
    ...answering,
    code,
    trial: work.result?.trial,
    verdict: isStale ? undefined : verdict,
    isStale,
    isRunning,
    isBusy,
    check,
    cancel: work.cancel,
    showMe: () => answering.show(step.solution),
  };
}

// The state of a step with a bench. The bench always stands for the answer on the screen, and a verdict goes with its answer.
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import type { BenchStep, Verdict } from '../../lessons/lesson.ts';
import { allowingForLuck, objectionTo, Player, tidied } from '../../lessons/play.ts';
import { AFTER_TYPING } from '../bench/useComparison.ts';
import { attempt } from '../ui/attempt.ts';
import { useMade } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useTask } from '../ui/Task.tsx';
import { type Answering, type StepSource, useAnswering } from './answering.ts';

/** Quicker than a Run, since the student is waiting for a verdict. */
const DWELL_MS = 30;

export interface StepState extends Answering {
  verdict?: Verdict;
  isBusy: boolean;
  check: () => void;
  showMe: () => void;
}

interface BenchState extends StepState {
  bench: Comparison;
  /** Why the bench cannot follow the answer. */
  obstacle?: string;
}

export function requirePrediction({ step, record }: StepSource): void {
  if (step.prediction && record.prediction === undefined)
    throw new Error('Make your prediction first. A wrong one costs nothing.');
}

export const verdictOfError = (error: unknown): Verdict => ({
  passed: false,
  feedback: (error as Error).message,
});

export function useStep(source: StepSource<BenchStep>): BenchState {
  const { position, step, seed, record } = source;
  const answering = useAnswering(source);
  const { answer, isShown } = answering;
  const given = tidied(step.task, answer);
  const player = new Player(pool, AFTER_TYPING, step, seed);
  const objection =
    objectionTo(step.task, given) ??
    (attempt(() => player.benchFor(given)).error as Error | undefined)?.message;

  const usable = objection ? undefined : given;
  const setup = JSON.stringify(player.setupFor(usable));
  const bench = useMade(`bench of step ${position}`, [step, setup], () => player.benchFor(usable))
    .value as Comparison;
  const work = useTask<Verdict | undefined>(`check of step ${position}`, [
    bench,
    JSON.stringify(answer),
    record.prediction,
  ]);

  function check(): void {
    if (work.progress) return;
    work.start('Checking', async ({ signal }) => {
      requirePrediction(source);
      if (usable === undefined) throw new Error(objection);
      const found = await player.judge(usable, bench, DWELL_MS);
      signal.throwIfAborted();
      if (!found) throw new Error('The run was stopped before its end. Check again to finish it.');
      const verdict = allowingForLuck(step, usable, found);
      answering.recordCheck(verdict.passed);
      return isShown && !verdict.passed ? { ...verdict, unlucky: true } : verdict;
    });
  }

  function showMe(): void {
    if (isShown) return;
    work.start('Finding the answer', async ({ signal }) => {
      const unanswered = player.benchFor(undefined, bench);
      if (unanswered !== bench) signal.addEventListener('abort', () => unanswered.cancel());
      const solution = await player.example('solution', unanswered, DWELL_MS);
      signal.throwIfAborted();
      if (solution !== undefined) answering.show(solution);
      return undefined;
    });
  }

  const isIgnored = objection && attempt(() => JSON.stringify(player.setupFor(given))).value !== setup;

  return {
    ...answering,
    bench,
    obstacle: isIgnored ? objection : undefined,
    verdict: work.error ? verdictOfError(work.error) : work.result,
    isBusy: work.progress !== undefined,
    check,
    showMe,
  };
}

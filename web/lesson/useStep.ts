// The state of one step. The bench always stands for the answer on the screen, and a verdict goes with its answer.
import * as z from 'zod/mini';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import type { Answer, Step, Verdict } from '../../lessons/lesson.ts';
import { allowingForLuck, firstAnswer, objectionTo, Player, tidied } from '../../lessons/play.ts';
import { tabulateAfterTyping } from '../bench/useComparison.ts';
import { isSame } from '../storage/merging.ts';
import type { StepProgress } from '../storage/progress-format.ts';
import type { ChangeStep } from '../storage/useProgress.ts';
import { attempt } from '../ui/attempt.ts';
import { useMade, useTyped } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useTask } from '../ui/Task.tsx';

/** Quicker than a Run, since the student is waiting for a verdict. */
const DWELL_MS = 30;

const answerSchema = z.optional(z.custom<Answer>());
const asideSchema = z.object({
  /** What is tried on a step that is passed. Progress keeps the answer that passed it. */
  trial: z.optional(z.object({ answer: answerSchema })),
  /** What "Show me" gave, and what stood there before. */
  shown: z.optional(z.object({ solution: answerSchema, own: answerSchema })),
});

export interface StepSource {
  lesson: string;
  /** A lesson's nth step takes the place of any other's, so that only one lesson's runs are held. */
  position: number;
  step: Step;
  seed: number;
  record: StepProgress;
  onRecord: ChangeStep;
}

interface StepState {
  answer?: Answer;
  setAnswer: (answer?: Answer) => void;
  bench: Comparison;
  /** Why the bench cannot follow the answer. */
  obstacle?: string;
  verdict?: Verdict;
  isBusy: boolean;
  check: () => void;
  showMe: () => void;
  /** An earlier answer that can be put back. */
  earlier?: { label: string; answer: Answer };
  /** Shows the next of the answers that gave way when a backup was added. */
  showOther?: () => void;
}

export function useStep({ lesson, position, step, seed, record, onRecord }: StepSource): StepState {
  const { task } = step;
  const [aside, setAside] = useTyped(`step ${lesson}/${step.id}/${seed}`, asideSchema, {});
  const trial = record.passed ? aside.trial : undefined;
  const recorded = record.answer as Answer | undefined;
  const answer = (trial ? trial.answer : recorded) ?? firstAnswer(task);
  const given = tidied(task, answer);
  const player = new Player(pool, tabulateAfterTyping, step, seed);
  const objection =
    objectionTo(task, given) ?? (attempt(() => player.benchFor(given)).error as Error | undefined)?.message;

  const usable = objection ? undefined : given;
  const setup = JSON.stringify(player.setupFor(usable));
  const bench = useMade(`bench of step ${position}`, [step, setup], () => player.benchFor(usable))
    .value as Comparison;
  const work = useTask<Verdict | undefined>(`check of step ${position}`, [
    bench,
    JSON.stringify(answer),
    record.prediction,
  ]);

  const isShown = aside.shown !== undefined && isSame(aside.shown.solution, answer);

  function setAnswer(changed?: Answer): void {
    if (record.passed) setAside((before) => ({ ...before, trial: { answer: changed } }));
    else onRecord(() => ({ answer: changed }));
  }

  function check(): void {
    if (work.progress) return;
    work.start('Checking', async ({ signal }) => {
      if (step.prediction && record.prediction === undefined)
        throw new Error('Make your prediction first. A wrong one costs nothing.');
      if (usable === undefined) throw new Error(objection);
      const found = await player.judge(usable, bench, DWELL_MS);
      signal.throwIfAborted();
      if (!found) throw new Error('The run was stopped before its end. Check again to finish it.');
      const verdict = allowingForLuck(step, usable, found);
      onRecord(({ attempts }) => ({
        attempts: attempts + 1,
        ...(verdict.passed && { passed: true, answer }),
      }));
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
      if (solution === undefined) return undefined;
      setAside((before) => ({ ...before, shown: { solution, own: answer } }));
      setAnswer(solution);
      return undefined;
    });
  }

  const earlier = [
    { label: 'Put my own answer back', answer: isShown ? aside.shown?.own : undefined },
    { label: 'Put back the answer that passed', answer: record.passed ? recorded : undefined },
  ].find((each): each is NonNullable<StepState['earlier']> => {
    return each.answer !== undefined && !isSame(each.answer, answer);
  });
  const others = (record.others ?? []) as Answer[];
  function showOther(): void {
    const [first, ...rest] = others;
    if (record.passed) setAnswer(others[others.findIndex((other) => isSame(other, answer)) + 1] ?? first);
    else onRecord(() => ({ answer: first, others: answer === undefined ? rest : [...rest, answer] }));
  }
  const isIgnored = objection && attempt(() => JSON.stringify(player.setupFor(given))).value !== setup;

  return {
    answer,
    setAnswer,
    bench,
    obstacle: isIgnored ? objection : undefined,
    verdict: work.error ? { passed: false, feedback: (work.error as Error).message } : work.result,
    isBusy: work.progress !== undefined,
    check,
    showMe,
    earlier,
    showOther: others.length > 0 ? showOther : undefined,
  };
}

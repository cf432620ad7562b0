// Where a step's answer is kept, and the earlier ones that can be put back.
import * as z from 'zod/mini';
import { type Answer, type BenchStep, isWriting, type Step } from '../../lessons/lesson.ts';
import { firstAnswer } from '../../lessons/play.ts';
import { isSame, withEarlier } from '../storage/merging.ts';
import type { StepProgress } from '../storage/progress-format.ts';
import type { ChangeStep } from '../storage/useProgress.ts';
import { type State, useTyped } from '../ui/kept.ts';

export interface StepSource<Shown extends Step = Step> {
  lesson: string;
  /** A lesson's nth step takes the place of any other's, so that only one lesson's runs are held. */
  position: number;
  step: Shown;
  seed: number;
  record: StepProgress;
  onRecord: ChangeStep;
}

export interface Offer {
  label: string;
  accept: () => void;
}

export interface Answering {
  answer?: Answer;
  setAnswer: (answer?: Answer) => void;
  /** Puts the step's solution in the answer's place. `isShown` holds until that is changed. */
  show: (solution: Answer) => void;
  isShown: boolean;
  /** Counts a Check of the answer, and keeps one that passed. */
  recordCheck: (passed: boolean) => void;
  offers: Offer[];
}

const answerSchema = z.optional(z.custom<Answer>());
const asideSchema = z.object({
  /** What is tried on a step that is passed. Progress keeps the answer that passed it. */
  trial: z.optional(z.object({ answer: answerSchema })),
  /** What "Show me" gave, and what stood there before. */
  shown: z.optional(z.object({ solution: answerSchema, own: answerSchema })),
});

function shortAnswer(
  { step, record, onRecord }: StepSource<BenchStep>,
  [aside, setAside]: State<z.output<typeof asideSchema>>,
): Answering {
  const trial = record.passed ? aside.trial : undefined;
  const recorded = record.answer as Answer | undefined;
  const answer = (trial ? trial.answer : recorded) ?? firstAnswer(step.task);
  const isShown = aside.shown !== undefined && isSame(aside.shown.solution, answer);

  function setAnswer(changed?: Answer): void {
    if (record.passed) setAside((before) => ({ ...before, trial: { answer: changed } }));
    else onRecord(() => ({ answer: changed }));
  }

  const offers: Offer[] = [];
  const earlier = [
    { label: 'Put my own answer back', answer: isShown ? aside.shown?.own : undefined },
    { label: 'Put back the answer that passed', answer: record.passed ? recorded : undefined },
  ].find((each) => each.answer !== undefined && !isSame(each.answer, answer));
  if (earlier) offers.push({ label: earlier.label, accept: () => setAnswer(earlier.answer) });

  const others = (record.others ?? []) as Answer[];
  function showOther(): void {
    const [first, ...rest] = others;
    if (record.passed) setAnswer(others[others.findIndex((other) => isSame(other, answer)) + 1] ?? first);
    else onRecord(() => ({ answer: first, others: answer === undefined ? rest : [...rest, answer] }));
  }
  if (others.length > 0)
    offers.push({ label: 'Show the other answer, kept when a backup was added', accept: showOther });

  return {
    answer,
    setAnswer,
    show(solution) {
      setAside((before) => ({ ...before, shown: { solution, own: answer } }));
      setAnswer(solution);
    },
    isShown,
    recordCheck: (passed) =>
      onRecord(({ attempts }) => ({ attempts: attempts + 1, ...(passed && { passed, answer }) })),
    offers,
  };
}

/** Every change is saved with the progress, and no button replaces the student's code without keeping it. */
function writtenAnswer({ step, record, onRecord }: StepSource, start: string): Answering {
  const { draft = start, passing, earlier = [] } = record.written ?? {};
  const ownDraft = draft === start || draft === step.solution ? [] : [draft];

  function replace(text: string, kept = [...earlier, ...ownDraft]): void {
    onRecord(({ written }) => ({ written: withEarlier({ draft: text, passing: written?.passing }, kept) }));
  }

  const offers: Offer[] = [];
  const latest = earlier.findLast((text) => text !== draft);
  // The present draft goes to the far end, so that pressing again and again comes to each in turn.
  if (latest !== undefined)
    offers.push({
      label: 'Put my earlier code back',
      accept: () => replace(latest, [...ownDraft, ...earlier]),
    });
  if (passing !== undefined && passing !== draft)
    offers.push({ label: 'Put back the code that passed', accept: () => replace(passing) });
  if (draft !== start) offers.push({ label: 'Start again', accept: () => replace(start) });

  return {
    answer: draft,
    setAnswer: (text) => onRecord(({ written }) => ({ written: { ...written, draft: text as string } })),
    show: (solution) => replace(solution as string),
    isShown: draft === step.solution,
    recordCheck: (passed) =>
      onRecord(({ attempts, written }) => ({
        attempts: attempts + 1,
        ...(passed && { passed, written: { draft, ...written, passing: draft } }),
      })),
    offers,
  };
}

export function useAnswering(source: StepSource): Answering {
  const { lesson, step, seed } = source;
  const aside = useTyped(`step ${lesson}/${step.id}/${seed}`, asideSchema, {});
  return isWriting(step.task)
    ? writtenAnswer(source, step.task.start)
    : shortAnswer(source as StepSource<BenchStep>, aside);
}

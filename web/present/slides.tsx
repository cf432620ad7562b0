// Each kind of slide: its question, and then the run that answers it.
import { type ReactNode, useCallback, useEffect } from 'react';
import { UserError } from '../../common/errors.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { decodeRun, SavedComparison } from '../../lab/running/playback/saved-run.ts';
import type { ListedLesson } from '../../lessons/course.ts';
import { judgeCode, type Judged } from '../../lessons/defending.ts';
import {
  type Answer,
  type BenchStep,
  type Defence,
  isDefence,
  isWriting,
  type Step,
  type Verdict,
} from '../../lessons/lesson.ts';
import { Player } from '../../lessons/play.ts';
import type { Slide } from '../../lessons/teaching/playlist.ts';
import { Bench, type ScopeSettings } from '../bench/Bench.tsx';
import { titleOfRun } from '../bench/SaveRun.tsx';
import { AFTER_TYPING, DWELL_MS, useComparison } from '../bench/useComparison.ts';
import { scopeFor } from '../lesson/scope-settings.ts';
import { StepBench } from '../pictures/kit/run.ts';
import { holdBuild } from '../storage/builds.ts';
import { loadRun } from '../storage/runs.ts';
import { playgroundAddress } from '../ui/address.ts';
import { Problem } from '../ui/fields.tsx';
import { useMade } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useTask } from '../ui/Task.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { CheckSides } from '../workshop/CheckSides.tsx';
import { TrialView } from '../workshop/TrialView.tsx';
import { Listing, spellAnswer } from './answers.tsx';
import { StepText } from './StepText.tsx';
import { StepWords } from './StepWords.tsx';

/** Every lesson is tested on this seed, so a rehearsal shows just what the lecture will. */
const SEED = 1;

/** The name of any slide's bench, so that the next slide ends its run. */
const ON_STAGE = 'slide';

interface SlideProps {
  isAnswered: boolean;
  reveal: [boolean, (revealed: boolean) => void];
  /** Hears what is on the bench, for the QR code. */
  onSetup: (setup: Setup) => void;
  /** Hears what the answer's run has shown, for the notes. */
  onFeedback: (feedback?: string) => void;
}

function Stage({
  comparison,
  scope,
  reveal,
  onSetup,
}: SlideProps & { comparison: Comparison; scope?: ScopeSettings }): ReactNode {
  useEffect(() => {
    onSetup(comparison.setup);
  }, [comparison, onSetup]);
  return <Bench {...{ comparison, reveal }} scope={{ ...scope, details: false }} />;
}

/** The pictures and the code of the step's text. Its words are for the lecturer to say, and the style sheet hides them. */
function Figures({
  isAnswered,
  ...props
}: {
  lesson: ListedLesson;
  step: Step;
  isAnswered: boolean;
}): ReactNode {
  return (
    <div className="slide-figures">
      <StepText {...props} part="before" />
      {isAnswered && <StepText {...props} part="after" />}
    </div>
  );
}

interface Solution {
  bench: Comparison;
  answer?: Answer;
  verdict?: Verdict;
}

/** The step's unanswered bench; then its answer, with the bench for that; and last its verdict. */
function useSolution(step: BenchStep, isAnswered: boolean): Solution & { error?: unknown } {
  const question = useMade('question on the slide', [step], () =>
    new Player(pool, AFTER_TYPING, step, SEED).benchFor(),
  );
  const unanswered = question.value as Comparison;
  const { result, progress, error, start } = useTask<Solution>('answer on the slide', [step, isAnswered]);
  const bench = result?.bench ?? unanswered;
  useMade(ON_STAGE, [bench], () => bench);

  const isDue = isAnswered && !progress && !result && !error;
  useEffect(() => {
    if (!isDue) return;
    start('Answering', async (_job, _report, show) => {
      const player = new Player(pool, AFTER_TYPING, step, SEED);
      const answer = await player.example('solution', unanswered, DWELL_MS);
      const solution = { answer, bench: player.benchFor(answer, unanswered) };
      show(solution);
      return answer === undefined
        ? solution
        : { ...solution, verdict: await player.judge(answer, solution.bench, DWELL_MS) };
    });
  }, [isDue, start, step, unanswered]);
  return { ...result, bench, error };
}

function BenchSlide({
  lesson,
  step,
  ...props
}: SlideProps & { lesson: ListedLesson; step: BenchStep }): ReactNode {
  const { task } = step;
  const { bench, answer, verdict, error } = useSolution(step, props.isAnswered);
  const words = answer === undefined ? undefined : spellAnswer(task, answer);
  return (
    <>
      <StepWords {...{ lesson, step, words, verdict, error }} onFeedback={props.onFeedback} />
      <div className="stack">
        {isWriting(task) && (
          <Listing source={typeof answer === 'string' ? answer : task.start} start={task.start} />
        )}
        <Stage {...props} comparison={bench} scope={scopeFor(step, answer, () => undefined)} />
        <StepBench value={bench}>
          <Figures {...{ lesson, step }} isAnswered={props.isAnswered} />
        </StepBench>
      </div>
    </>
  );
}

/** The question is the starting code. The answer is the solution, which is on the slide before the compiler has come. */
function DefenceSlide({
  lesson,
  step,
  isAnswered,
  onFeedback,
}: SlideProps & { lesson: ListedLesson; step: Defence }): ReactNode {
  const { result, progress, error, start } = useTask<Judged>(ON_STAGE, [step, isAnswered]);
  const isDue = isAnswered && !progress && !result && !error;
  useEffect(() => {
    if (!isDue) return;
    start('Answering', (job, _report, show) =>
      judgeCode(job, step, step.solution, {
        seed: SEED,
        isWatched: true,
        onTrial: (trial) => show({ trial }),
      }),
    );
  }, [isDue, start, step]);
  const check = result?.trial.checks[0];
  return (
    <>
      <StepWords {...{ lesson, step, error, onFeedback }} verdict={result?.verdict} />
      <div className="stack">
        <Listing source={isAnswered ? step.solution : step.task.start} start={step.task.start} />
        {result && !result.verdict && <TrialView trial={result.trial} isStopped={!progress} />}
        {result?.verdict && check && <CheckSides check={check} />}
        <Figures {...{ lesson, step, isAnswered }} />
      </div>
    </>
  );
}

function StepSlide({ step, ...props }: SlideProps & Extract<Slide, { kind: 'step' }>): ReactNode {
  return isDefence(step) ? <DefenceSlide step={step} {...props} /> : <BenchSlide step={step} {...props} />;
}

function RunSlide({
  comparison,
  savedAt,
  ...props
}: SlideProps & { comparison: Comparison; savedAt?: number }): ReactNode {
  const { isAnswered } = props;
  useEffect(() => {
    if (!isAnswered || !comparison.isRunnable) return;
    if (comparison.state.finished) comparison.reset();
    void comparison.run(DWELL_MS);
    return () => comparison.pause();
  }, [isAnswered, comparison]);
  return (
    <div className="stack slide-whole">
      <h1>{titleOfRun(comparison)}</h1>
      {savedAt !== undefined && (
        <p className="notice warn saved-label">
          <strong>A saved run,</strong> from{' '}
          {new Date(savedAt).toLocaleString([], { dateStyle: 'long', timeStyle: 'short' })}. It is not being
          measured now.
        </p>
      )}
      <Stage {...props} comparison={comparison} />
    </div>
  );
}

function LinkSlide({ setup, ...props }: SlideProps & { setup: Setup }): ReactNode {
  const { comparison, error } = useComparison(ON_STAGE, setup);
  if (comparison) return <RunSlide {...props} comparison={comparison} />;
  return (
    <div className="stack slide-whole">
      <Problem error={error} />
      <a href={playgroundAddress(setup)}>Open this set-up in the playground</a>
    </div>
  );
}

function SavedSlide({ id, ...props }: SlideProps & { id: string }): ReactNode {
  const { value, error } = useLoaded(
    useCallback(async () => {
      const stored = await loadRun(id);
      if (!stored)
        throw new UserError('That run is not saved in this browser. Add its file under Teach, Saved runs.');
      const run = decodeRun(stored.text, 'The saved run');
      const firmware = run.firmware?.map(holdBuild);
      return { comparison: new SavedComparison(pool, { ...run, firmware }), savedAt: run.savedAt };
    }, [id]),
  );
  useMade(ON_STAGE, [value], () => value?.comparison);
  return value ? <RunSlide {...props} {...value} /> : <Problem error={error} />;
}

export function SlideView({ slide, ...props }: SlideProps & { slide: Slide }): ReactNode {
  if (slide.kind === 'step') return <StepSlide {...props} {...slide} />;
  if (slide.kind === 'link') return <LinkSlide {...props} setup={slide.setup} />;
  return <SavedSlide {...props} id={slide.id} />;
}

// Each slide has two beats: the question, and then the run that answers it.
import { type ReactNode, useCallback, useEffect } from 'react';
import { UserError } from '../../common/errors.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { decodeRun, SavedComparison } from '../../lab/running/playback/saved-run.ts';
import { type Answer, isWriting, type Step, type Task, type Verdict } from '../../lessons/lesson.ts';
import { Player } from '../../lessons/play.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import type { Slide } from '../../lessons/teaching/playlist.ts';
import { Bench, type ScopeSettings } from '../bench/Bench.tsx';
import { titleOfRun } from '../bench/SaveRun.tsx';
import { AFTER_TYPING, DWELL_MS, useComparison } from '../bench/useComparison.ts';
import { scopeFor } from '../lesson/scope-settings.ts';
import { useText } from '../lesson/useText.tsx';
import { Inline } from '../prose/prose.tsx';
import { holdBuild } from '../storage/builds.ts';
import { loadRun } from '../storage/runs.ts';
import { playgroundAddress } from '../ui/address.ts';
import { Problem } from '../ui/fields.tsx';
import { useMade } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useTask } from '../ui/Task.tsx';
import { useLoaded } from '../ui/useLoaded.ts';

/** Every lesson is tested on this seed, so a rehearsal shows just what the lecture will. */
const SEED = 1;

/** The name of any slide's bench, so that the next slide ends its run. */
const ON_STAGE = 'slide';

interface SlideProps {
  isAnswered: boolean;
  showsNotes: boolean;
  reveal: [boolean, (revealed: boolean) => void];
  /** Hears what is on the bench, for the QR code. */
  onSetup: (setup: Setup) => void;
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

/** What is marked on the scope needs no words, and code is shown beside them. */
function spellAnswer(task: Task, answer: Answer): string | undefined {
  if (task.kind === 'range' || task.kind === 'sample' || isWriting(task)) return undefined;
  if (typeof answer === 'number') return `${answer} ${task.kind === 'number' ? task.unit : ''}`;
  const text = [answer]
    .flat()
    .filter((each) => typeof each === 'string')
    .join(' ');
  return task.kind === 'choice' ? task.options[text] : `\`${text}\``;
}

/** The second list of a slide has numbers, so that the class can tell its options from the first's. */
function Choices({
  options,
  right,
  isNumbered,
}: {
  options: string[];
  right?: number;
  isNumbered?: boolean;
}): ReactNode {
  return (
    <ol className="choices" data-numbered={isNumbered}>
      {options.map((option, index) => (
        <li key={index} data-right={index === right}>
          <Inline text={option} />
          {index === right && ' ✓'}
        </li>
      ))}
    </ol>
  );
}

function CodeOnSlide({ source }: { source: string }): ReactNode {
  return (
    <pre className="card slide-code" tabIndex={0}>
      <code>{source}</code>
    </pre>
  );
}

interface Solution {
  bench: Comparison;
  answer?: Answer;
  verdict?: Verdict;
}

/** The step's unanswered bench; then its answer, with the bench for that; and last its verdict. */
function useSolution(step: Step, isAnswered: boolean): Solution & { error?: unknown } {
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

function StepSlide({ lesson, step, ...props }: SlideProps & Extract<Slide, { kind: 'step' }>): ReactNode {
  const { task, prediction } = step;
  const { isAnswered, showsNotes } = props;
  const { bench, answer, verdict, error } = useSolution(step, isAnswered);
  const { prose } = useText(lesson);
  const words = answer !== undefined && spellAnswer(task, answer);

  return (
    <>
      <div className="stack slide-text">
        <h1>
          <span className="label">Lesson {lesson.number}</span> {step.title}
        </h1>
        {prediction && (
          <>
            <p className="question">
              <Inline text={prediction.question} />
            </p>
            <Choices options={prediction.options} right={verdict && prediction.right} />
          </>
        )}
        <p className={prediction ? undefined : 'question'}>
          <Inline text={task.prompt} />
        </p>
        {task.kind === 'choice' && !words && (
          <Choices options={Object.values(task.options)} isNumbered={prediction !== undefined} />
        )}
        <div className="stack" aria-live="polite">
          {words && (
            <p className="notice">
              <Inline text={words} />
            </p>
          )}
          {verdict && (
            <p className={`notice ${verdict.passed ? 'good' : 'warn'}`} data-verdict={verdict.passed}>
              <Inline text={verdict.feedback} />
            </p>
          )}
        </div>
        {step.fullSize && <p className="notice">This run takes minutes. A saved one shows at once.</p>}
        <Problem error={error} />
        {showsNotes && (
          <aside className="card stack notes" aria-label="Notes">
            {prose?.(step.id, 'text')}
            {prose?.(step.id, 'why')}
            <h2>Common mistakes in this lesson</h2>
            <ul>
              {guideOf(lesson)?.mistakes.map((mistake) => (
                <li key={mistake}>{mistake}</li>
              ))}
            </ul>
          </aside>
        )}
      </div>
      <div className="stack">
        {isWriting(task) && <CodeOnSlide source={typeof answer === 'string' ? answer : task.start} />}
        <Stage {...props} comparison={bench} scope={scopeFor(step, answer, () => undefined)} />
      </div>
    </>
  );
}

function RunSlide({
  comparison,
  savedAt,
  ...props
}: SlideProps & { comparison: Comparison; savedAt?: number }): ReactNode {
  const { isAnswered, showsNotes } = props;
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
      {showsNotes && (
        <aside className="card notes" aria-label="Notes">
          {comparison.analysis.title}: {comparison.analysis.summary}.
        </aside>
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

// What the room reads on the slide of a lesson's step.
import type { ReactNode } from 'react';
import type { ListedLesson } from '../../lessons/course.ts';
import type { Step, Verdict } from '../../lessons/lesson.ts';
import { type Option, predictionOptions, taskOptions } from '../../lessons/options.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import { useText } from '../lesson/useText.tsx';
import { Inline } from '../prose/prose.tsx';
import { Problem } from '../ui/fields.tsx';

interface Props {
  lesson: ListedLesson;
  step: Step;
  /** The answer, once it is given, if words can say it. */
  words?: string;
  verdict?: Verdict;
  error?: unknown;
  showsNotes: boolean;
}

/** The second list of a slide has numbers, so that the class can tell its options from the first's. */
function Choices({
  options,
  isAnswered = false,
  isNumbered,
}: {
  options: Option[];
  isAnswered?: boolean;
  isNumbered?: boolean;
}): ReactNode {
  return (
    <ol className="choices" data-numbered={isNumbered}>
      {options.map(({ value, label, isRight }) => (
        <li key={value} data-right={isAnswered && isRight}>
          <Inline text={label} />
          {isAnswered && isRight && ' ✓'}
        </li>
      ))}
    </ol>
  );
}

export function CodeOnSlide({ source }: { source: string }): ReactNode {
  return (
    <pre className="card slide-code" tabIndex={0}>
      <code>{source}</code>
    </pre>
  );
}

export function StepWords({ lesson, step, words, verdict, error, showsNotes }: Props): ReactNode {
  const { task, prediction } = step;
  const { prose } = useText(lesson);
  return (
    <div className="stack slide-text">
      <h1>
        <span className="label">Lesson {lesson.number}</span> {step.title}
      </h1>
      {prediction && (
        <>
          <p className="question">
            <Inline text={prediction.question} />
          </p>
          <Choices options={predictionOptions(step)} isAnswered={verdict !== undefined} />
        </>
      )}
      <p className={prediction ? undefined : 'question'}>
        <Inline text={task.prompt} />
      </p>
      {task.kind === 'choice' && !words && (
        <Choices options={taskOptions(step)} isNumbered={prediction !== undefined} />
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
  );
}

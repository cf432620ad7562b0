// What the room reads on the slide of a lesson's step.
import { type ReactNode, useEffect } from 'react';
import type { ListedLesson } from '../../lessons/course.ts';
import type { Step, Verdict } from '../../lessons/lesson.ts';
import { Inline } from '../prose/prose.tsx';
import { Problem } from '../ui/fields.tsx';
import { Questions } from './Questions.tsx';

interface Props {
  lesson: ListedLesson;
  step: Step;
  /** The answer, once it is given, if words can say it. */
  words?: string;
  verdict?: Verdict;
  error?: unknown;
  onFeedback: (feedback?: string) => void;
}

export function StepWords({ lesson, step, words, verdict, error, onFeedback }: Props): ReactNode {
  useEffect(() => {
    onFeedback(verdict?.feedback);
  }, [verdict, onFeedback]);
  return (
    <div className="stack slide-text">
      <h1>
        <span className="label">Lesson {lesson.number}</span> {step.title}
      </h1>
      <Questions step={step} showsRight={verdict !== undefined} hidesTaskOptions={words !== undefined} />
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
    </div>
  );
}

import type { ReactNode } from 'react';
import type { ListedLesson } from '../../lessons/course.ts';
import { requiredSteps, type Step } from '../../lessons/lesson.ts';
import { useText } from '../lesson/useText.tsx';
import { END, START } from '../storage/useProgress.ts';
import { Problem } from '../ui/fields.tsx';

interface Props {
  lesson: ListedLesson;
  step: Step;
  /** What a student reads before the question, or after the answer. */
  part: 'before' | 'after';
}

/** A lesson's first and last pages are no slides, so they go with its first and last steps. */
export function StepText({ lesson, step, part }: Props): ReactNode {
  const { prose, error } = useText(lesson);
  if (!prose) return <Problem error={error} />;
  const steps = requiredSteps(lesson);
  return part === 'before' ? (
    <>
      {step === steps[0] && prose(START, 'text')}
      {prose(step.id, 'text')}
    </>
  ) : (
    <>
      {prose(step.id, 'why')}
      {step === steps.at(-1) && prose(END, 'text')}
    </>
  );
}

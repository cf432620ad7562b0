// What the lecturer alone reads: about the slide on the screen, and about the next.
import type { ReactNode } from 'react';
import { findAnalysis } from '../../lab/running/analyses.ts';
import type { ListedLesson } from '../../lessons/course.ts';
import type { Step } from '../../lessons/lesson.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import { slideOf } from '../../lessons/teaching/playlist.ts';
import { Inline } from '../prose/prose.tsx';
import { attempt } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { Hints, Solution } from './answers.tsx';
import { Questions } from './Questions.tsx';
import { StepText } from './StepText.tsx';

function StepNotes({
  lesson,
  step,
  feedback,
}: {
  lesson: ListedLesson;
  step: Step;
  feedback?: string;
}): ReactNode {
  return (
    <>
      <section className="card stack">
        <h2 className="label">Ask</h2>
        <Questions step={step} showsRight />
        {feedback && (
          <p className="notice good">
            <strong>The run showed:</strong> <Inline text={feedback} />
          </p>
        )}
      </section>
      <section className="card stack">
        <h2 className="label">Say first</h2>
        <StepText {...{ lesson, step }} part="before" />
      </section>
      <section className="card stack">
        <h2 className="label">Say after the answer</h2>
        <StepText {...{ lesson, step }} part="after" />
        <Solution step={step} />
      </section>
      <section className="card stack">
        <h2 className="label">If the room is stuck</h2>
        <Hints step={step} />
        <h2 className="label">Common mistakes in this lesson</h2>
        <ul>
          {guideOf(lesson)?.mistakes.map((mistake) => (
            <li key={mistake}>{mistake}</li>
          ))}
        </ul>
      </section>
    </>
  );
}

export function SlideNotes({ item, feedback }: { item: string; feedback?: string }): ReactNode {
  const { value: slide, error } = attempt(() => slideOf(item));
  if (!slide) return <Problem error={error} />;
  if (slide.kind === 'step') return <StepNotes lesson={slide.lesson} step={slide.step} feedback={feedback} />;
  if (slide.kind === 'saved')
    return <p className="card">This run was saved earlier, and its slide says so.</p>;
  const analysis = attempt(() => findAnalysis(slide.setup.analysis)).value;
  return <p className="card">{analysis && `${analysis.title}: ${analysis.summary}.`}</p>;
}

/** As the room will first see it. */
export function NextQuestion({ item }: { item: string }): ReactNode {
  const slide = attempt(() => slideOf(item)).value;
  return slide?.kind === 'step' && <Questions step={slide.step} showsRight={false} />;
}

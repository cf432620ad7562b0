// A whole lesson, laid out for paper. The students' copy holds no answer, not even a hidden one.
import { type ReactNode, useCallback, useState } from 'react';
import type { ListedLesson } from '../../lessons/course.ts';
import { isWriting, type Step } from '../../lessons/lesson.ts';
import { predictionOptions, taskOptions } from '../../lessons/options.ts';
import { GLOSSARY } from '../../lessons/reference/glossary.ts';
import { SOURCES } from '../../lessons/reference/sources.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import type { useText } from '../lesson/useText.tsx';
import { Choices, Hints, Listing, Solution } from '../present/answers.tsx';
import { Inline } from '../prose/prose.tsx';
import { END, START } from '../storage/useProgress.ts';
import { QrCode } from '../ui/QrCode.tsx';

interface Props {
  lesson: ListedLesson;
  prose: NonNullable<ReturnType<typeof useText>['prose']>;
  /** To the live lesson. */
  link?: string;
  hasAnswers: boolean;
}

/** Handwriting needs more lines than typing does. */
const SPARE_LINES = 2;
const MOST_LINES = 16;

function Room({ label, lines = 1 }: { label: string; lines?: number }): ReactNode {
  return (
    <div className="paper-room">
      <span className="label">{label}</span>
      {Array.from({ length: lines }, (_, line) => (
        <div key={line} />
      ))}
    </div>
  );
}

function RoomForAnswer({ step: { task, solution } }: { step: Step }): ReactNode {
  if (isWriting(task)) {
    const given = new Set(task.start.split('\n'));
    const written = (solution as string).split('\n').filter((line) => !given.has(line));
    return <Room label="Your code" lines={Math.min(MOST_LINES, written.length + SPARE_LINES)} />;
  }
  if (task.kind === 'choice') return null;
  if (task.kind === 'number') return <Room label={`Your answer: … ${task.unit}`} />;
  const labels = {
    text: 'Your answer',
    code: 'Your line of code',
    range: 'From which sample, to which',
    sample: 'At which sample',
    faults: 'Your fault, and where it lands',
  };
  return <Room label={labels[task.kind]} />;
}

function StepOnPaper({ step, number, prose, hasAnswers }: Props & { step: Step; number: number }): ReactNode {
  const { task, prediction } = step;
  return (
    <section>
      <h2>
        {number}. {step.title} {step.fullSize && <span className="label">Optional: it takes minutes</span>}
      </h2>
      {prose(step.id, 'text')}
      {prediction && (
        <div className="paper-question">
          <p>
            <strong>Predict.</strong> <Inline text={prediction.question} />
          </p>
          <Choices options={predictionOptions(step)} showsRight={hasAnswers} />
        </div>
      )}
      <div className="paper-question" data-long={isWriting(task)}>
        <p>
          <strong>Do.</strong> <Inline text={task.prompt} />
        </p>
        {task.kind === 'choice' && (
          <Choices
            options={taskOptions(step)}
            showsRight={hasAnswers}
            isNumbered={prediction !== undefined}
          />
        )}
        {hasAnswers ? (
          <Solution step={step} />
        ) : (
          <>
            {'start' in task && <Listing source={task.start} />}
            <RoomForAnswer step={step} />
            <Room label="What happened, and why" lines={2} />
          </>
        )}
      </div>
      {hasAnswers && (
        <div className="paper-key">
          <Hints step={step} />
          <h3>Why</h3>
          {prose(step.id, 'why')}
        </div>
      )}
    </section>
  );
}

function Guide({ lesson }: { lesson: ListedLesson }): ReactNode {
  const guide = guideOf(lesson);
  return (
    <div className="paper-key">
      <p>
        <strong>Goals.</strong> {guide?.goals}
      </p>
      <p>
        <strong>Timing.</strong> {guide?.timing}
      </p>
      <p>
        <strong>Common mistakes.</strong>
      </p>
      <ul>
        {guide?.mistakes.map((mistake) => (
          <li key={mistake}>{mistake}</li>
        ))}
      </ul>
    </div>
  );
}

/** On a screen, a term opens its definition. Paper lists those of the terms that are on it. */
function Words({ names }: { names: string[] }): ReactNode {
  const entries = Object.entries(GLOSSARY).filter(([name]) => names.includes(name));
  if (entries.length === 0) return null;
  return (
    <section className="paper-small">
      <h2>Words</h2>
      {entries.map(([name, { term, definition }]) => (
        <p key={name}>
          <strong>{term}.</strong> {definition}
        </p>
      ))}
    </section>
  );
}

export function Paper(props: Props): ReactNode {
  const { lesson, prose, link, hasAnswers } = props;
  const [terms, setTerms] = useState<string[]>([]);
  const findTerms = useCallback((paper: HTMLElement | null) => {
    const found = paper?.querySelectorAll<HTMLElement>('[data-term]') ?? [];
    setTerms(Array.from(found, ({ dataset }) => dataset.term ?? ''));
  }, []);
  return (
    <article ref={findTerms} className="card paper">
      <header className="paper-head">
        <div>
          <p className="label">
            LeakLab · Lesson {lesson.number} · about {lesson.minutes} minutes
            {hasAnswers && <strong> · The lecturer’s copy, with answers</strong>}
          </p>
          <h1>{lesson.title}</h1>
          <p>{lesson.summary}</p>
          {link && (
            <p className="muted">
              Run each step at <a href={link}>{link}</a>
            </p>
          )}
          {!hasAnswers && <Room label="Your name" />}
        </div>
        {link && <QrCode link={link} />}
      </header>
      {hasAnswers && <Guide lesson={lesson} />}
      {prose(START, 'text')}
      {lesson.steps.map((step, index) => (
        <StepOnPaper key={step.id} {...props} step={step} number={index + 1} />
      ))}
      <section>
        <h2>Looking back</h2>
        {prose(END, 'text')}
      </section>
      <Words names={terms} />
      <section className="paper-small">
        <h2>Sources</h2>
        {lesson.sources
          .flatMap((key) => SOURCES[key] ?? [])
          .map(({ authors, title, venue, year }) => (
            <p key={title}>
              {authors}. <cite>{title}</cite>. {venue}, {year}.
            </p>
          ))}
      </section>
    </article>
  );
}

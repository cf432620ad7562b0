import { lazy, type ReactNode, useEffect, useRef } from 'react';
import { LESSONS, type ListedLesson } from '../../lessons/course.ts';
import { isDefence, requiredSteps } from '../../lessons/lesson.ts';
import { RECAPS } from '../../lessons/recaps/recaps.ts';
import { SOURCES } from '../../lessons/reference/sources.ts';
import { useLessonLeft } from '../home/CourseMap.tsx';
import type { LessonProgress } from '../storage/progress-format.ts';
import { END, START, UNTRIED, useProgress } from '../storage/useProgress.ts';
import { Problem } from '../ui/fields.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { replaceRoute, useTitle } from '../ui/route.ts';
import { DefencePage } from './DefencePage.tsx';
import type { StepProps } from './StepFrame.tsx';
import { StepPage } from './StepPage.tsx';
import { useText } from './useText.tsx';
import './lesson.css';

const RecapPage = lazy(() => import('./RecapPage.tsx'));

const addressOf = ({ name }: ListedLesson, page: string): string => `#/lesson/${name}/${page}`;

function Steps({
  lesson,
  page,
  progress,
}: {
  lesson: ListedLesson;
  page: string;
  progress: LessonProgress;
}): ReactNode {
  const steps = lesson.steps.map(({ id, title }, index) => ({
    id,
    title: `Step ${index + 1}: ${title}`,
    label: String(index + 1),
    passed: progress.steps[id]?.passed,
  }));
  const pages = [
    { id: START, title: 'Start', label: 'Start', passed: false },
    ...steps,
    { id: END, title: 'End', label: 'End', passed: false },
  ];
  return (
    <nav className="steps" aria-label="Steps">
      {pages.map(({ id, title, label, passed }) => (
        <a
          key={id}
          href={addressOf(lesson, id)}
          title={title}
          aria-label={passed ? `${title} (done)` : title}
          aria-current={id === page ? 'step' : undefined}
          data-passed={passed}
        >
          {label}
          {passed && '✓'}
        </a>
      ))}
    </nav>
  );
}

/** A part's last lesson leads to its recap. */
function onwardFrom({ number, part }: ListedLesson): { name: string; label: string } | undefined {
  const next = LESSONS.find((lesson) => lesson.number === number + 1);
  if (next?.part === part) return { name: next.name, label: `Next lesson: ${next.title}` };
  const recap = RECAPS.find((each) => each.part === part);
  return recap && { name: recap.name, label: `Recap of this part: ${recap.title}` };
}

function Ending({ lesson, progress }: { lesson: ListedLesson; progress: LessonProgress }): ReactNode {
  const left = requiredSteps(lesson).filter(({ id }) => !progress.steps[id]?.passed);
  const onward = onwardFrom(lesson);
  return (
    <>
      <div className="prose">
        <h3>Sources</h3>
        <ul className="muted">
          {lesson.sources
            .flatMap((key) => SOURCES[key] ?? [])
            .map(({ authors, title, venue, year }) => (
              <li key={title}>
                {authors}. <cite>{title}</cite>. {venue}, {year}.
              </li>
            ))}
        </ul>
      </div>
      {left[0] ? (
        <p className="notice">
          {left.length} of the {requiredSteps(lesson).length} steps {left.length > 1 ? 'are' : 'is'} not done
          yet, starting with <a href={addressOf(lesson, left[0].id)}>{left[0].title}</a>.
        </p>
      ) : (
        <p className="notice good">You have finished this lesson.</p>
      )}
      <div className="row">
        {onward && (
          <a className="button primary" href={`#/lesson/${onward.name}`}>
            {onward.label}
          </a>
        )}
        <a className="button" href="#/">
          Back to the course
        </a>
      </div>
    </>
  );
}

function AnyStepPage({ step, ...props }: StepProps): ReactNode {
  return isDefence(step) ? <DefencePage step={step} {...props} /> : <StepPage step={step} {...props} />;
}

function Lesson({ lesson, asked }: { lesson: ListedLesson; asked: string }): ReactNode {
  useTitle(lesson.title);
  const { progress, change, changeStep, error } = useProgress(lesson.name);
  const { prose, error: textError } = useText(lesson);
  const pages = [START, ...lesson.steps.map(({ id }) => id), END];
  const page = [asked, progress?.current].find((id) => id && pages.includes(id)) ?? START;
  const ready = progress !== undefined && prose !== undefined;
  const heading = useRef<HTMLHeadingElement>(null);
  const [, setLessonLeft] = useLessonLeft();
  useEffect(() => {
    setLessonLeft(lesson.name);
  }, [lesson, setLessonLeft]);

  useEffect(() => {
    if (!ready) return;
    if (asked !== page) replaceRoute(addressOf(lesson, page));
    change((old) => ({ ...old, current: page }));
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [ready, lesson, asked, page, change]);

  if (!ready) return textError ? <Problem error={textError} /> : <p className="muted">Loading…</p>;

  const index = pages.indexOf(page);
  const step = lesson.steps[index - 1];
  const seed = progress.steps[page]?.seed ?? progress.seed;
  const nextAddress = addressOf(lesson, pages[index + 1] ?? END);
  const title = (
    <h2 ref={heading} tabIndex={-1}>
      {step?.title ?? (page === START ? 'What you will do' : 'Looking back')}
    </h2>
  );

  return (
    <div className="stack lesson">
      <div className="lesson-head">
        <h1>
          <span className="label">Lesson {lesson.number}</span> {lesson.title}
        </h1>
        <Steps {...{ lesson, page, progress }} />
      </div>
      <Problem error={error} />
      {step ? (
        <AnyStepPage
          key={`${step.id} ${seed}`}
          lesson={lesson.name}
          position={index}
          step={step}
          seed={seed}
          title={title}
          text={prose(page, 'text')}
          why={prose(page, 'why')}
          nextAddress={nextAddress}
          record={progress.steps[step.id] ?? UNTRIED}
          onRecord={changeStep(step.id)}
        />
      ) : (
        <div className="card stack narrow cover">
          {title}
          {prose(page, 'text')}
          {page === END ? (
            <Ending {...{ lesson, progress }} />
          ) : (
            <div className="row">
              <a className="button primary" href={nextAddress}>
                Begin
              </a>
              <span className="muted">
                {requiredSteps(lesson).length} steps, about {lesson.minutes} minutes. Your progress is kept in
                this browser.
              </span>
            </div>
          )}
        </div>
      )}
    </div>
  );
}

export default function LessonPage({ rest }: { rest: string }): ReactNode {
  const [name, page = ''] = rest.split('/');
  const recap = RECAPS.find((each) => each.name === name);
  if (recap) return <RecapPage key={name} recap={recap} />;
  const lesson = LESSONS.find((each) => each.name === name);
  return lesson ? <Lesson key={lesson.name} lesson={lesson} asked={page} /> : <NotFound />;
}

import { type ReactNode, useEffect } from 'react';
import { sumOf } from '../../common/arrays.ts';
import { countOf } from '../../common/format.ts';
import { COURSE, LESSONS, type ListedLesson } from '../../lessons/course.ts';
import { isRecapPassed, type Recap, RECAPS } from '../../lessons/recaps/recaps.ts';
import type { LessonProgress } from '../storage/progress-format.ts';
import { loadAllProgress } from '../storage/progress.ts';
import { type State, useKept } from '../ui/kept.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { type Place, stepsPassed, whereLeftOff } from './left-off.ts';
import './course-map.css';

const loadAll = (): Promise<LessonProgress[]> => loadAllProgress();

/** The lesson that the student has been in since the map was last shown. */
export const useLessonLeft = (): State<string | undefined> =>
  useKept<string | undefined>('lesson left', undefined);

function Stop({ lesson, progress }: { lesson: ListedLesson; progress?: LessonProgress }): ReactNode {
  const passed = stepsPassed(lesson, progress);
  const count = passed.filter(Boolean).length;
  const isDone = count === passed.length;
  const begun = count > 0 ? `${count} of ${passed.length} steps done` : `${lesson.minutes} minutes`;
  return (
    <li id={`stop-${lesson.name}`} className="stop" data-done={isDone}>
      <span className="stop-number" aria-hidden>
        {isDone ? '✓' : lesson.number}
      </span>
      <a href={`#/lesson/${lesson.name}`}>{lesson.title}</a>
      <p className="muted">{lesson.summary}</p>
      <div className="stop-progress">
        <span className="stop-steps" aria-hidden>
          {passed.map((done, index) => (
            <span key={index} data-done={done} />
          ))}
        </span>
        <span className="label">{isDone ? 'Finished' : begun}</span>
      </div>
    </li>
  );
}

function RecapStop({ recap, progress }: { recap: Recap; progress?: LessonProgress }): ReactNode {
  const isDone = isRecapPassed(progress);
  return (
    <li id={`stop-${recap.name}`} className="stop recap-stop" data-done={isDone}>
      <span className="stop-number" aria-hidden>
        {isDone ? '✓' : '★'}
      </span>
      <a href={`#/lesson/${recap.name}`}>Recap: {recap.title}</a>
      <p className="muted">Break a device that you have not seen, with what this part has taught you.</p>
      {isDone && <span className="label">Finished</span>}
    </li>
  );
}

function LeftOff({ lesson, step }: Place): ReactNode {
  const address = `#/lesson/${lesson.name}${step ? `/${step.id}` : ''}`;
  return (
    <div className="card left-off">
      <p>
        <span className="label">{step ? 'Where you left off' : 'Next for you'}</span>
        <strong>{lesson.title}</strong>
        {step && (
          <span className="muted">
            Step {lesson.steps.indexOf(step) + 1} of {lesson.steps.length}: {step.title}
          </span>
        )}
      </p>
      <a className="button primary" href={address}>
        {step ? 'Go on from there' : 'Go on to it'}
      </a>
    </div>
  );
}

/** To the nearest half hour. */
function hoursOf(lessons: ListedLesson[]): string {
  const hours = Math.round(sumOf(lessons.map(({ minutes }) => minutes)) / 30) / 2;
  return `about ${hours} ${hours === 1 ? 'hour' : 'hours'}`;
}

/** `level` is that of its heading. */
export function CourseMap({ level }: { level: 1 | 2 }): ReactNode {
  const Heading = level === 1 ? 'h1' : 'h2';
  const PartHeading = level === 1 ? 'h2' : 'h3';
  // Without storage the map just shows no progress. A lesson says why.
  const { value: all = [] } = useLoaded(loadAll);
  const progressIn = ({ name }: { name: string }): LessonProgress | undefined =>
    all.find(({ lesson }) => lesson === name);
  const place = whereLeftOff(LESSONS, all);
  const [left, setLeft] = useLessonLeft();
  useEffect(() => {
    if (!left) return;
    // The app has scrolled to the top by the next frame.
    const frame = requestAnimationFrame(() => {
      const stop = document.getElementById(`stop-${left}`);
      stop?.scrollIntoView({ block: 'center' });
      stop?.querySelector('a')?.focus({ preventScroll: true });
      setLeft(undefined);
    });
    return () => cancelAnimationFrame(frame);
  }, [left, setLeft]);
  return (
    <section className="stack" aria-labelledby="course">
      {place && <LeftOff {...place} />}
      <header className="section-head">
        <Heading id="course">The course</Heading>
        <p className="muted">
          Your progress is kept in this browser, and you can <a href="#/data">save it to a file</a>. In a
          class, <a href="#/teach/check">check your device</a> before a lab, and{' '}
          <a href="#/hand-in">hand in an assignment</a>.
        </p>
      </header>
      <div className="card parts">
        {COURSE.map(({ part, lessons }, index) => (
          <section key={part} className="part">
            <header>
              <span className="label">Part {index + 1}</span>
              <PartHeading>{part}</PartHeading>
              <span className="muted">
                {countOf(lessons.length, 'lesson')}, {hoursOf(lessons)}
              </span>
            </header>
            <ol className="stops">
              {lessons.map((lesson) => (
                <Stop key={lesson.name} lesson={lesson} progress={progressIn(lesson)} />
              ))}
              {RECAPS.filter((recap) => recap.part === part).map((recap) => (
                <RecapStop key={recap.name} recap={recap} progress={progressIn(recap)} />
              ))}
            </ol>
          </section>
        ))}
      </div>
    </section>
  );
}

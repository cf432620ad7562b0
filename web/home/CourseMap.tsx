import { type ReactNode, useEffect } from 'react';
import { COURSE, type ListedLesson } from '../../lessons/course.ts';
import { requiredSteps } from '../../lessons/lesson.ts';
import type { LessonProgress } from '../storage/progress-format.ts';
import { loadAllProgress } from '../storage/progress.ts';
import { type State, useKept } from '../ui/kept.ts';
import { useLoaded } from '../ui/useLoaded.ts';

const loadAll = (): Promise<LessonProgress[]> => loadAllProgress();

/** The lesson that the student has been in since the map was last shown. */
export const useLessonLeft = (): State<string | undefined> =>
  useKept<string | undefined>('lesson left', undefined);

function Stop({ lesson, progress }: { lesson: ListedLesson; progress?: LessonProgress }): ReactNode {
  const passed = requiredSteps(lesson).map(({ id }) => progress?.steps[id]?.passed === true);
  const count = passed.filter(Boolean).length;
  const begun =
    count > 0
      ? `${count} of ${passed.length} steps done`
      : `${passed.length} steps, about ${lesson.minutes} minutes`;
  return (
    <li id={`stop-${lesson.name}`} className="card stop" data-done={count === passed.length}>
      <span className="stop-number" aria-hidden>
        {count === passed.length ? '✓' : lesson.number}
      </span>
      <h4>
        <a href={`#/lesson/${lesson.name}`}>{lesson.title}</a>
      </h4>
      <p className="muted">{lesson.summary}</p>
      <div className="stop-steps" aria-hidden>
        {passed.map((done, index) => (
          <span key={index} data-done={done} />
        ))}
      </div>
      <span className="label">{count === passed.length ? 'Finished' : begun}</span>
    </li>
  );
}

export function CourseMap(): ReactNode {
  // Without storage the map just shows no progress. A lesson says why.
  const { value: all = [] } = useLoaded(loadAll);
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
      <h2 id="course" tabIndex={-1}>
        The course
      </h2>
      <p className="muted">
        Your progress is kept in this browser, and you can <a href="#/data">save it to a file</a>. In a class,{' '}
        <a href="#/teach/check">check your device</a> before a lab, and{' '}
        <a href="#/hand-in">hand in an assignment</a>.
      </p>
      {COURSE.map(({ part, lessons }) => (
        <section key={part} className="stack part">
          <h3 className="label">{part}</h3>
          <ol className="stops">
            {lessons.map((lesson) => (
              <Stop
                key={lesson.name}
                lesson={lesson}
                progress={all.find((progress) => progress.lesson === lesson.name)}
              />
            ))}
          </ol>
        </section>
      ))}
    </section>
  );
}

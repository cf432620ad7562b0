import type { ReactNode } from 'react';
import { COURSE, type ListedLesson } from '../../lessons/course.ts';
import { requiredSteps } from '../../lessons/lesson.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import { encodePlaylist, itemOf } from '../../lessons/teaching/playlist.ts';

function LessonGuide({ lesson }: { lesson: ListedLesson }): ReactNode {
  const guide = guideOf(lesson);
  const steps = requiredSteps(lesson);
  return (
    <section className="guide">
      <h3>
        {lesson.number}. <a href={`#/lesson/${lesson.name}`}>{lesson.title}</a>
      </h3>
      <p>{guide?.goals}</p>
      <p className="muted">
        {steps.length} steps, about {lesson.minutes} minutes. {guide?.timing}{' '}
        <a
          href={`#/present/${encodePlaylist(steps.map((step) => itemOf(lesson, step)))}`}
          aria-label={`Present ${lesson.title}`}
        >
          Present it
        </a>
        , or{' '}
        <a href={`#/teach/handout/${lesson.name}`} aria-label={`Print a handout of ${lesson.title}`}>
          print a handout
        </a>
        .
      </p>
      <ul className="muted" aria-label="Common mistakes">
        {guide?.mistakes.map((mistake) => (
          <li key={mistake}>{mistake}</li>
        ))}
      </ul>
    </section>
  );
}

export function LessonGuides(): ReactNode {
  return (
    <>
      <p className="muted">
        For each: its goals, its timing, and the mistakes that its steps are built to catch. The times are
        estimates, and have not been measured on a class.
      </p>
      {COURSE.map(({ part, lessons }) => (
        <section key={part} className="guide">
          <h2>{part}</h2>
          {lessons.map((lesson) => (
            <LessonGuide key={lesson.name} lesson={lesson} />
          ))}
        </section>
      ))}
    </>
  );
}

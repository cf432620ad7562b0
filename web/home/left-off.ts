// Where a student should go on, judged from the saved progress.
import type { ListedLesson } from '../../lessons/course.ts';
import { requiredSteps, type Step } from '../../lessons/lesson.ts';
import type { LessonProgress } from '../storage/progress-format.ts';

export interface Place {
  lesson: ListedLesson;
  /** None, if the lesson is yet to be begun. */
  step?: Step;
}

/** For each step that the lesson requires, whether it is done. */
export function stepsPassed(lesson: ListedLesson, progress?: LessonProgress): boolean[] {
  return requiredSteps(lesson).map(({ id }) => progress?.steps[id]?.passed === true);
}

/** The earliest releases saved no times. */
const lastWorkedOn = ({ steps }: LessonProgress): number =>
  Math.max(
    0,
    ...Object.values(steps).flatMap(({ changedAt = 0, written }) => [changedAt, written?.changedAt ?? 0]),
  );

/** In the lesson that was last worked on; or, if that is finished, in the next that is not. */
export function whereLeftOff(lessons: ListedLesson[], all: LessonProgress[]): Place | undefined {
  const progressIn = ({ name }: ListedLesson): LessonProgress | undefined =>
    all.find(({ lesson }) => lesson === name);
  const latest = lessons
    .flatMap((lesson) => progressIn(lesson) ?? [])
    .filter(({ steps }) => Object.keys(steps).length > 0)
    .toSorted((a, b) => lastWorkedOn(a) - lastWorkedOn(b))
    .at(-1);
  if (!latest) return undefined;

  const from = lessons.findIndex(({ name }) => name === latest.lesson);
  const inTurn = [...lessons.slice(from), ...lessons.slice(0, from)];
  const lesson = inTurn.find((each) => stepsPassed(each, progressIn(each)).includes(false));
  if (!lesson) return undefined;
  const progress = progressIn(lesson);
  if (!progress || Object.keys(progress.steps).length === 0) return { lesson };
  const open = requiredSteps(lesson).filter(({ id }) => !progress.steps[id]?.passed);
  return { lesson, step: open.find(({ id }) => id === progress.current) ?? open[0] };
}

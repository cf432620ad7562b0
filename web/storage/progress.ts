// How far a student has come in each lesson. Each function rejects with a UserError if storage fails.
import { askToLast } from './lasting.ts';
import { mergeChanges, mergeCopies } from './merging.ts';
import { type LessonProgress, PROGRESS_VERSION, progressSchema } from './progress-format.ts';
import { type Report, Store } from './store.ts';

const store = new Store<LessonProgress>({
  name: 'progress',
  version: PROGRESS_VERSION,
  describe: (lesson) => `Your progress in the lesson "${lesson}"`,
  schema: progressSchema,
});

/** Each lesson as this tab last loaded or saved it. */
const known = new Map<string, LessonProgress | undefined>();

/** Undefined if the lesson was never started. Rejects if this release cannot read what is there. */
export async function loadProgress(lesson: string): Promise<LessonProgress | undefined> {
  const progress = await store.get(lesson);
  known.set(lesson, progress);
  return progress;
}

/** Lessons whose progress this release cannot read are left out, and reported. */
export function loadAllProgress(report?: Report): Promise<LessonProgress[]> {
  return store.list(report);
}

/** Stores what this tab has changed, beside the work of other tabs, and returns the result. To start again, clear it first. */
export async function saveProgress(progress: LessonProgress): Promise<LessonProgress> {
  const { lesson, steps } = progress;
  const before = known.get(lesson);
  known.set(lesson, progress);
  if (Object.keys(steps).length > 0) askToLast();
  const merge = (stored: LessonProgress): LessonProgress =>
    mergeChanges(stored, before, progress, Date.now());
  const whole = mergeChanges({ ...progress, steps: {} }, undefined, progress, Date.now());
  try {
    return await store.put(lesson, whole, merge);
  } catch (error) {
    // The next save then has these changes too.
    known.set(lesson, before);
    throw error;
  }
}

export async function restoreProgress(progress: LessonProgress): Promise<void> {
  askToLast();
  await store.put(progress.lesson, progress, mergeCopies);
}

export function clearProgress(lesson: string): Promise<void> {
  known.delete(lesson);
  return store.delete(lesson);
}

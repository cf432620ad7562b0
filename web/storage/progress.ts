// How far a student has come in each lesson. Each function rejects with a UserError if storage fails.
import * as z from 'zod/mini';
import { type Report, Store } from './store.ts';

export const PROGRESS_VERSION = 1;

export interface StepProgress {
  /** Which choice the student predicted. */
  prediction?: number;
  answer?: unknown;
  hints: number;
  attempts: number;
  passed: boolean;
}

export interface LessonProgress {
  lesson: string;
  seed: number;
  /** The step that is open. */
  current: string;
  steps: Record<string, StepProgress>;
}

export const progressSchema = z.object({
  lesson: z.string(),
  seed: z.number(),
  current: z.string(),
  steps: z.record(
    z.string(),
    z.object({
      prediction: z.optional(z.number()),
      answer: z.optional(z.unknown()),
      hints: z.number(),
      attempts: z.number(),
      passed: z.boolean(),
    }),
  ),
});

const store = new Store<LessonProgress>({
  name: 'progress',
  version: PROGRESS_VERSION,
  describe: (lesson) => `Your progress in the lesson "${lesson}"`,
  schema: progressSchema,
});

/** A passed step stays passed, with the answer that passed it, and counts only rise. */
function mergeStep(stored: StepProgress | undefined, latest: StepProgress): StepProgress {
  if (!stored) return latest;
  return {
    ...(stored.passed && !latest.passed ? stored : { ...stored, ...latest }),
    hints: Math.max(stored.hints, latest.hints),
    attempts: Math.max(stored.attempts, latest.attempts),
  };
}

function merge(stored: LessonProgress, latest: LessonProgress): LessonProgress {
  const steps = new Map(Object.entries(stored.steps));
  for (const [name, step] of Object.entries(latest.steps)) steps.set(name, mergeStep(steps.get(name), step));
  return { ...latest, steps: Object.fromEntries(steps) };
}

/** Undefined if the lesson was never started. Rejects if this release cannot read what is there. */
export function loadProgress(lesson: string): Promise<LessonProgress | undefined> {
  return store.get(lesson);
}

/** Lessons whose progress this release cannot read are left out, and reported. */
export function loadAllProgress(report?: Report): Promise<LessonProgress[]> {
  return store.list(report);
}

/** Merges with what other tabs have saved, and returns the result. To start again, clear it first. */
export function saveProgress(progress: LessonProgress): Promise<LessonProgress> {
  return store.put(progress.lesson, progress, merge);
}

/** As `saveProgress`, but what is here already wins a tie. */
export async function restoreProgress(progress: LessonProgress): Promise<void> {
  await store.put(progress.lesson, progress, (stored, restored) => merge(restored, stored));
}

export function clearProgress(lesson: string): Promise<void> {
  return store.delete(lesson);
}

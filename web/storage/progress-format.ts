import * as z from 'zod/mini';

export const PROGRESS_VERSION = 2;

export interface StepProgress {
  /** Which choice the student predicted. */
  prediction?: number;
  answer?: unknown;
  hints: number;
  attempts: number;
  passed: boolean;
  /** When the answer last changed or passed, as from Date.now(). Saving sets it. Version 1 has none of these three. */
  changedAt?: number;
  /** The seed for which the answer was given, if that is not the lesson's. */
  seed?: number;
  /** Answers that gave way to this one when a backup was added. */
  others?: unknown[];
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
      changedAt: z.optional(z.number()),
      seed: z.optional(z.number()),
      others: z.optional(z.array(z.unknown())),
    }),
  ),
});

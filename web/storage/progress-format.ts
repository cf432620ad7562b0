import * as z from 'zod/mini';

export const PROGRESS_VERSION = 2;

const stepSchema = z.object({
  /** Which choice the student predicted. */
  prediction: z.optional(z.number()),
  answer: z.optional(z.unknown()),
  hints: z.number(),
  attempts: z.number(),
  passed: z.boolean(),
  /** When the answer last changed or passed, as from Date.now(). Saving sets it. Version 1 has none of these three. */
  changedAt: z.optional(z.number()),
  /** The seed for which the answer was given, if that is not the lesson's. */
  seed: z.optional(z.number()),
  /** Answers that gave way to this one when a backup was added. */
  others: z.optional(z.array(z.unknown())),
});

export const progressSchema = z.object({
  lesson: z.string(),
  seed: z.number(),
  /** The step that is open. */
  current: z.string(),
  steps: z.record(z.string(), stepSchema),
});

export type StepProgress = z.output<typeof stepSchema>;
export type LessonProgress = z.output<typeof progressSchema>;

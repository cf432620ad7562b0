import * as z from 'zod/mini';

export const PROGRESS_VERSION = 2;

/** The C or the attack that the student writes. `answer` never holds it, since the step may once have been a question. */
const writtenSchema = z.object({
  draft: z.string(),
  /** The last code that passed. */
  passing: z.optional(z.string()),
  /** Drafts that gave way: to "Show me", to another tab or to a backup. The latest is last. */
  earlier: z.optional(z.array(z.string())),
  changedAt: z.optional(z.number()),
});

const stepSchema = z.object({
  /** Which choice the student predicted. */
  prediction: z.optional(z.number()),
  answer: z.optional(z.unknown()),
  hints: z.number(),
  attempts: z.number(),
  passed: z.boolean(),
  /** When the answer last changed or passed, as from Date.now(). Saving sets it. Version 1 has none of these four. */
  changedAt: z.optional(z.number()),
  /** The seed for which the answer was given, if that is not the lesson's. */
  seed: z.optional(z.number()),
  /** Answers that gave way to this one when a backup was added. */
  others: z.optional(z.array(z.unknown())),
  written: z.optional(writtenSchema),
});

export const progressSchema = z.object({
  lesson: z.string(),
  seed: z.number(),
  /** The step that is open. */
  current: z.string(),
  steps: z.record(z.string(), stepSchema),
});

export type Written = z.output<typeof writtenSchema>;
export type StepProgress = z.output<typeof stepSchema>;
export type LessonProgress = z.output<typeof progressSchema>;

// A student's answers, kept in the browser as they are typed, since writing a defence may take days. They are stored
// as a lesson with one step. The sheet is not: its ticket would let the next user of the browser hand in for them.
import * as z from 'zod/mini';
import { digestOf } from '../../lab/running/assignments/documents.ts';
import type { Answers, Sheet } from '../../lab/running/assignments/hand-in.ts';
import { loadProgress, saveProgress } from '../storage/progress.ts';
import { UNTRIED } from '../storage/useProgress.ts';

export const answersSchema = z.record(
  z.string(),
  z.optional(z.object({ answer: z.string(), reason: z.string() })),
);

const STEP = 'draft';

const lessonOf = ({ ticket }: Sheet): string => `assignment/${digestOf(ticket)}`;

export async function storeAnswers(sheet: Sheet, answers: Answers): Promise<void> {
  const steps = { [STEP]: { ...UNTRIED, answer: answers } };
  await saveProgress({ lesson: lessonOf(sheet), seed: 0, current: STEP, steps });
}

/** There are none if storage fails. Storing the next change then says why. */
export async function storedAnswers(sheet: Sheet): Promise<Answers | undefined> {
  const progress = await loadProgress(lessonOf(sheet)).catch(() => undefined);
  return answersSchema.safeParse(progress?.steps[STEP]?.answer).data;
}

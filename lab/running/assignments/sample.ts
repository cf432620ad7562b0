// An assignment to try the pages on. Its secret is drawn afresh, like that of any other.
import { toHex } from '../../../common/hex.ts';
import type { Job } from '../../workers/job.ts';
import { type Assignment, keyOf, newAssignment, seedOf } from './assignment.ts';
import { studentOf } from './class-list.ts';
import { findTask } from './exercises.ts';
import { handInNameOf, writeHandIn } from './hand-in.ts';
import { sheetOf } from './handout.ts';
import { traceFileOf } from './trace-files.ts';

const TASK = findTask('first-round');
const FIRST = studentOf('Student 1', '');
const SECOND = studentOf('Student 2', '');
const ABSENT = studentOf('Student 3', '');

export const sampleAssignment = (): Assignment =>
  newAssignment('A sample assignment', [TASK.name], [FIRST, SECOND, ABSENT]);

/** Made up from the true keys: one has the whole key, and one has half. */
export function sampleHandIns(assignment: Assignment): File[] {
  const attempts = [
    { student: FIRST, found: TASK.size, reason: 'A made-up hand-in, with the whole key.' },
    { student: SECOND, found: TASK.size / 2, reason: 'A made-up hand-in, with half of the key.' },
  ];
  return attempts.map(({ student, found, reason }) => {
    const sheet = sheetOf(assignment, student);
    const answer = toHex(keyOf(assignment, student, TASK).subarray(0, found)).padEnd(2 * TASK.size, '?');
    return new File([writeHandIn(sheet, { [TASK.name]: { answer, reason } })], handInNameOf(sheet));
  });
}

/** What one student of such a class is given. */
export async function sampleTraceFile(job: Job): Promise<File> {
  const assignment = sampleAssignment();
  const blob = await traceFileOf(job, TASK, {
    key: keyOf(assignment, FIRST, TASK),
    seed: seedOf(assignment, FIRST, TASK),
    sheet: sheetOf(assignment, FIRST),
  });
  return new File([blob], `${TASK.name}.npz`);
}

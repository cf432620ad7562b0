// The student's side: the sheet that each trace file carries, and the one file that goes back.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { openNpz } from '../../traces/formats/npz.ts';
import { openZip } from '../../traces/formats/zip.ts';
import { baseName, kindOf, type Source } from '../../traces/tables/source.ts';
import { folderOf, KEY_BYTES, PIN_DIGITS, shortText, studentSchema, tasksSchema } from './assignment.ts';
import { type Format, hexOf, readDocument, refuseNewer, writeDocument } from './documents.ts';
import { type AssignedTask, findTask } from './exercises.ts';

export const SHEET_VERSION = 1;
const MOST_REASON_LENGTH = 5000;
const MOST_ANSWER_LENGTH = 200;

export const sheetSchema = z.object({
  version: z.literal(SHEET_VERSION),
  assignment: hexOf(8),
  title: shortText,
  tasks: tasksSchema,
  student: studentSchema,
  ticket: hexOf(16),
});

/** Whose file it is, and what is asked. */
export type Sheet = z.output<typeof sheetSchema>;

const answerSchema = z.object({
  answer: z.string().check(z.maxLength(MOST_ANSWER_LENGTH)),
  reason: z.string().check(z.maxLength(MOST_REASON_LENGTH)),
});

export type Answers = Partial<Record<string, z.output<typeof answerSchema>>>;

const schema = z.object({
  sheet: sheetSchema,
  savedAt: z.iso.datetime(),
  answers: z.record(z.string(), answerSchema),
});

export type HandIn = z.output<typeof schema>;

export const HAND_IN: Format<HandIn> = { name: 'hand-in', version: 1, mostKiB: 256, schema };

export const FORMS: Record<AssignedTask['secret'], string> = {
  key: `${2 * KEY_BYTES} hex digits, with ?? for a byte that you do not know`,
  PIN: `${PIN_DIGITS} digits, with ? for one that you do not know`,
};

/** A value for each byte or digit, or null where none is given. Undefined if it is not of the task's form. */
export function partsOf({ secret }: AssignedTask, answer: string): (number | null)[] | undefined {
  const typed = answer.replace(/0x|[\s,:-]/gi, '');
  if (typed === '') return [];
  const [pattern, count] = secret === 'key' ? [/[\da-f]{2}|\?\?/gi, KEY_BYTES] : [/[\d?]/g, PIN_DIGITS];
  // The command line prints a PIN as the hex of its characters.
  const plain = secret === 'PIN' && /^(3\d){8}$/.test(typed) ? typed.replace(/3(\d)/g, '$1') : typed;
  const parts: string[] = plain.match(pattern) ?? [];
  if (parts.length !== count || parts.join('') !== plain) return undefined;
  return parts.map((part) =>
    part.startsWith('?') ? null : secret === 'key' ? parseInt(part, 16) : (utf8ToBytes(part)[0] ?? 0),
  );
}

/** It checks the form of each answer, and says nothing of whether it is right. */
export function writeHandIn(sheet: Sheet, given: Answers, now = new Date()): string {
  const stray = Object.keys(given).find((name) => !sheet.tasks.includes(name));
  if (stray !== undefined)
    throw new UserError(`This assignment has no task "${stray}". Its tasks are ${sheet.tasks.join(', ')}.`);
  const answers = sheet.tasks.map(findTask).map((task) => {
    const { answer = '', reason = '' } = given[task.name] ?? {};
    if (answer.length > MOST_ANSWER_LENGTH || !partsOf(task, answer))
      throw new UserError(`The ${task.secret} for "${task.title}" must be ${FORMS[task.secret]}.`);
    if (reason.length > MOST_REASON_LENGTH)
      throw new UserError(
        `The reasons for "${task.title}" have ${formatCount(reason.length)} characters, and may have ${formatCount(MOST_REASON_LENGTH)}.`,
      );
    return [task.name, { answer: answer.trim(), reason: reason.trim() }] as const;
  });
  return writeDocument(HAND_IN, { sheet, savedAt: now.toISOString(), answers: Object.fromEntries(answers) });
}

/** What a hand-in lacks, as a sentence. */
export function gapsIn({ tasks }: Sheet, answers: Answers): string | null {
  const gaps = tasks.map(findTask).flatMap(({ name, title, secret }) => {
    const { answer = '', reason = '' } = answers[name] ?? {};
    const lacking = [...(answer.trim() ? [] : [secret]), ...(reason.trim() ? [] : ['reasons'])];
    return lacking.length > 0 ? `no ${lacking.join(' or ')} for "${title}"` : [];
  });
  return gaps.length > 0 ? `It has ${gaps.join(', and ')}.` : null;
}

export const handInNameOf = ({ student }: Sheet): string => `${folderOf(student)}.hand-in.json`;

/** From one of the student's trace files; or from a hand-in, to go on with it. */
export async function openWork(source: Source): Promise<{ sheet: Sheet; answers: Answers }> {
  if ((await kindOf(source)) !== 'a zip archive') return readDocument(HAND_IN, source);
  const name = baseName(source.name);
  const members = await openZip(source);
  if (!members.has('traces.npy'))
    throw new UserError(`${name} is a zip archive. Unpack it, and choose an .npz file from it.`);
  const given = (await openNpz(members)).meta?.sheet;
  refuseNewer(
    `The sheet in ${name}`,
    z.object({ version: z.int() }).safeParse(given).data?.version ?? 0,
    SHEET_VERSION,
  );
  const sheet = sheetSchema.safeParse(given).data;
  if (!sheet)
    throw new UserError(
      `${name} is not from an assignment. Choose a trace file just as your lecturer gave it.`,
    );
  return { sheet, answers: {} };
}

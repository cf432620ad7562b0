// The student's side: the sheet that says what is asked, and the one file that goes back.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { openNpz } from '../../traces/formats/npz.ts';
import { openZip } from '../../traces/formats/zip.ts';
import { baseName, kindOf, type Source } from '../../traces/tables/source.ts';
import { folderOf, studentSchema } from './assignment.ts';
import { type Format, hexOf, readDocument, refuseNewer, shortText, writeDocument } from './documents.ts';
import { type Defence, type KeyQuestion, MOST_SOURCE_LENGTH } from './own-tasks.ts';
import { isDefence, type Question, questionsSchema, tasksOf } from './task-list.ts';

export const SHEET_VERSION = 2;
const MOST_REASON_LENGTH = 5000;
const MOST_KEY_LENGTH = 400;

export const sheetSchema = z.object({
  version: z.literal([1, SHEET_VERSION]),
  assignment: hexOf(8),
  title: shortText,
  tasks: questionsSchema,
  student: studentSchema,
  ticket: hexOf(16),
});

/** Whose file it is, and what is asked. */
export type Sheet = z.output<typeof sheetSchema>;

/** Each trace file carries the sheet. A student who is asked for a defence also gets it by itself, under this name. */
export const SHEET_NAME = 'sheet.json';
export const SHEET: Format<Sheet> = {
  name: 'sheet',
  version: SHEET_VERSION,
  mostKiB: 1024,
  schema: sheetSchema,
};

/** The answer is a key, or the C of a defence. One that is too long earns nothing, and spoils no other. */
const answerSchema = z.object({
  answer: z.string(),
  reason: z.string().check(z.maxLength(MOST_REASON_LENGTH)),
});

export type Answer = z.output<typeof answerSchema>;
export type Answers = Partial<Record<string, Answer>>;

/** Until a student has written any code, their answer is the starter. */
export function answerTo(task: Question, answers: Answers): Answer {
  return { answer: isDefence(task) ? task.starter : '', reason: '', ...answers[task.name] };
}

const schema = z.object({
  sheet: sheetSchema,
  savedAt: z.iso.datetime(),
  answers: z.record(z.string(), answerSchema),
});

export type HandIn = z.output<typeof schema>;

export const HAND_IN: Format<HandIn> = { name: 'hand-in', version: 2, mostKiB: 2048, schema };

export function formOf({ secret, size }: KeyQuestion): string {
  return secret === 'key'
    ? `${2 * size} hex digits, with ?? for a byte that you do not know`
    : `${size} digits, with ? for one that you do not know`;
}

/** A value for each byte or digit, or null where none is given. Undefined if it is not of the task's form. */
export function partsOf({ secret, size }: KeyQuestion, answer: string): (number | null)[] | undefined {
  if (answer.length > MOST_KEY_LENGTH) return undefined;
  const typed = answer.replace(/0x|[\s,:-]/gi, '');
  if (typed === '') return [];
  // The command line prints a PIN as the hex of its characters.
  const isPinInHex = secret === 'PIN' && typed.length === 2 * size && /^(3\d)+$/.test(typed);
  const plain = isPinInHex ? typed.replace(/3(\d)/g, '$1') : typed;
  const parts: string[] = plain.match(secret === 'key' ? /[\da-f]{2}|\?\?/gi : /[\d?]/g) ?? [];
  if (parts.length !== size || parts.join('') !== plain) return undefined;
  return parts.map((part) =>
    part.startsWith('?') ? null : secret === 'key' ? parseInt(part, 16) : (utf8ToBytes(part)[0] ?? 0),
  );
}

/** Whether the student has written anything of their own. */
export function isEdited({ starter }: Defence, source: string): boolean {
  const bare = (text: string): string => text.replace(/\s/g, '');
  return bare(source) !== '' && bare(source) !== bare(starter);
}

function checkLength(what: string, text: string, most: number): void {
  if (text.length > most)
    throw new UserError(`${what} ${formatCount(text.length)} characters, and may have ${formatCount(most)}.`);
}

/** Code keeps its first lines, even blank ones, so that the judge names the lines that the student sees. */
function checkedAnswer(task: Question, { answer, reason }: Answer): Answer {
  if (isDefence(task)) checkLength(`The code for "${task.title}" has`, answer, MOST_SOURCE_LENGTH);
  else if (!partsOf(task, answer))
    throw new UserError(`The ${task.secret} for "${task.title}" must be ${formOf(task)}.`);
  checkLength(`The reasons for "${task.title}" have`, reason, MOST_REASON_LENGTH);
  return { answer: isDefence(task) ? answer : answer.trim(), reason: reason.trim() };
}

export function findQuestion(tasks: Question[], name: string): Question {
  const found = tasks.find((task) => task.name === name);
  if (found) return found;
  const names = tasks.map((task) => task.name).join(', ');
  throw new UserError(`This assignment has no task "${name}". Its tasks are ${names}.`);
}

/** It checks the form of each answer, and says nothing of whether it is right. */
export function writeHandIn(sheet: Sheet, given: Answers, now = new Date()): string {
  const tasks = tasksOf(sheet);
  for (const name of Object.keys(given)) findQuestion(tasks, name);
  const answers = tasks.map((task) => [task.name, checkedAnswer(task, answerTo(task, given))] as const);
  return writeDocument(HAND_IN, { sheet, savedAt: now.toISOString(), answers: Object.fromEntries(answers) });
}

/** What a hand-in lacks, as a sentence. */
export function gapsIn(sheet: Sheet, answers: Answers): string | null {
  const gaps = tasksOf(sheet).flatMap((task) => {
    const { answer, reason } = answerTo(task, answers);
    const lacking = [
      isDefence(task) ? !isEdited(task, answer) && 'code of yours' : !answer.trim() && task.secret,
      !reason.trim() && 'reasons',
    ].filter(Boolean);
    return lacking.length > 0 ? `no ${lacking.join(' or ')} for "${task.title}"` : [];
  });
  return gaps.length > 0 ? `It has ${gaps.join(', and ')}.` : null;
}

export const handInNameOf = ({ student }: Sheet): string => `${folderOf(student)}.hand-in.json`;

async function sheetInTraces(source: Source): Promise<Sheet> {
  const name = baseName(source.name);
  const members = await openZip(source);
  if (!members.has('traces.npy'))
    throw new UserError(
      `${name} is a zip archive. Unpack it, and choose ${SHEET_NAME} or an .npz file from it.`,
    );
  const given = (await openNpz(members)).meta?.sheet;
  refuseNewer(
    `The sheet in ${name}`,
    z.object({ version: z.int() }).safeParse(given).data?.version ?? 0,
    SHEET_VERSION,
  );
  const sheet = sheetSchema.safeParse(given).data;
  if (sheet) return sheet;
  throw new UserError(
    `${name} is not from an assignment. Choose a trace file just as your lecturer gave it.`,
  );
}

/** From the student's sheet or one of their trace files; or from a hand-in, to go on with it. */
export async function openWork(source: Source): Promise<{ sheet: Sheet; answers: Answers }> {
  const isArchive = (await kindOf(source)) === 'a zip archive';
  const opened = await (isArchive ? sheetInTraces(source) : readDocument(HAND_IN, source, SHEET));
  return 'sheet' in opened ? opened : { sheet: opened, answers: {} };
}

// The lecturer's own file: the secret, the tasks and the class. All that a student gets derives from it.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { hexToBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import { identityOf, MOST_NAME_LENGTH, MOST_STUDENTS, type Student } from './class-list.ts';
import { digestOf, type Format, hexOf, slugOf } from './documents.ts';
import { type AssignedTask, findTask, TASK_NAMES } from './exercises.ts';

const SECRET_BYTES = 32;
export const KEY_BYTES = 16;
export const PIN_DIGITS = 8;

export const shortText = z.string().check(z.minLength(1), z.maxLength(MOST_NAME_LENGTH));
export const studentSchema = z.object({ id: shortText, name: shortText });
export const tasksSchema = z.array(z.enum(TASK_NAMES)).check(z.minLength(1), z.maxLength(TASK_NAMES.length));

const schema = z.object({
  title: shortText,
  secret: hexOf(SECRET_BYTES),
  tasks: tasksSchema,
  students: z.array(studentSchema).check(z.minLength(1), z.maxLength(MOST_STUDENTS)),
});

export type Assignment = z.output<typeof schema>;

export const ASSIGNMENT: Format<Assignment> = { name: 'assignment', version: 1, mostKiB: 2048, schema };

/**
 * The secret is drawn, never chosen. A student who has solved a task knows one key that derives from it,
 * and could test guesses at a password against that key at home.
 */
export function newAssignment(given: string, tasks: string[], students: Student[]): Assignment {
  const title = given.replace(/\s+/g, ' ').trim();
  if (!shortText.safeParse(title).success)
    throw new UserError(`Give the assignment a title, of at most ${MOST_NAME_LENGTH} characters.`);
  if (tasks.length === 0) throw new UserError('Choose at least one task.');
  const chosen = tasks.map((name) => findTask(name).name);
  const secret = toHex(randomBytes(SECRET_BYTES));
  return { title, secret, tasks: TASK_NAMES.filter((name) => chosen.includes(name)), students };
}

/** Files that have been handed out depend on these labels. */
function derive({ secret }: Assignment, length: number, ...labels: string[]): Uint8Array {
  const salt = utf8ToBytes('leaklab assignment 1');
  const info = utf8ToBytes(JSON.stringify(labels));
  return hkdf(sha256, hexToBytes(secret), salt, info, length);
}

/** Public: it tells one assignment's hand-ins from another's. */
export const markOf = (assignment: Assignment): string => toHex(derive(assignment, 8, 'assignment'));

/** Only this student's files hold it, so a hand-in cannot be made in their name without one of them. */
export const ticketOf = (assignment: Assignment, { id }: Student): string =>
  toHex(derive(assignment, 16, 'ticket', identityOf(id)));

/** Apart from the seed, which has only 53 bits: whoever searched those would get the noise and the masks, but not this. */
export function keyOf(assignment: Assignment, { id }: Student, task: AssignedTask): Uint8Array {
  const bytes = (length: number): Uint8Array => derive(assignment, length, 'key', identityOf(id), task.name);
  if (task.secret === 'key') return bytes(KEY_BYTES);
  const words = new DataView(bytes(4 * PIN_DIGITS).slice().buffer);
  return utf8ToBytes(Array.from({ length: PIN_DIGITS }, (_, at) => words.getUint32(4 * at) % 10).join(''));
}

export function seedOf(assignment: Assignment, { id }: Student, task: AssignedTask): number {
  return Number(BigInt(`0x${toHex(derive(assignment, 8, 'seed', identityOf(id), task.name))}`) >> 11n);
}

/** The ending keeps apart those whose names have the same letters. */
export const folderOf = ({ id, name }: Student): string =>
  `${slugOf(id === name ? name : `${name} ${id}`, 'student')}-${digestOf(identityOf(id)).slice(0, 8)}`;

export const fileNameOf = ({ title }: { title: string }, ending: string): string =>
  `${slugOf(title, 'assignment')}-${ending}`;

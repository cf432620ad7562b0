// The lecturer's own file: the secret, the tasks and the class. All that a student gets derives from it.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { hexToBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { toHex } from '../../../common/hex.ts';
import { identityOf, MOST_STUDENTS, type Student } from './class-list.ts';
import { digestOf, type Format, hexOf, shortText, slugOf } from './documents.ts';
import { checkedTitle, type KeyQuestion, type OwnTask, type Wording } from './own-tasks.ts';
import { listTasks, tasksSchema } from './task-list.ts';

const SECRET_BYTES = 32;

export const studentSchema = z.object({ id: shortText, name: shortText });

const schema = z.object({
  title: shortText,
  secret: hexOf(SECRET_BYTES),
  tasks: tasksSchema,
  students: z.array(studentSchema).check(z.minLength(1), z.maxLength(MOST_STUDENTS)),
});

export type Assignment = z.output<typeof schema>;

export const ASSIGNMENT: Format<Assignment> = { name: 'assignment', version: 2, mostKiB: 32_768, schema };

/**
 * The secret is drawn, never chosen. A student who has solved a task knows one key that derives from it,
 * and could test guesses at a password against that key at home.
 */
export function newAssignment(title: string, tasks: (string | OwnTask)[], students: Student[]): Assignment {
  const secret = toHex(randomBytes(SECRET_BYTES));
  return { title: checkedTitle(title, 'assignment'), secret, tasks: listTasks(tasks), students };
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

/** A key is as drawn. A PIN gets a digit from each four bytes, so that none is likelier. */
export function secretFrom(
  draw: (length: number) => Uint8Array,
  { secret, size }: Pick<KeyQuestion, 'secret' | 'size'>,
): Uint8Array {
  if (secret === 'key') return draw(size);
  const words = new DataView(draw(4 * size).slice().buffer);
  return utf8ToBytes(Array.from({ length: size }, (_, at) => words.getUint32(4 * at) % 10).join(''));
}

/** Apart from the seed, which has only 53 bits: whoever searched those would get the noise and the masks, but not this. */
export function keyOf(assignment: Assignment, { id }: Student, task: KeyQuestion): Uint8Array {
  return secretFrom((length) => derive(assignment, length, 'key', identityOf(id), task.name), task);
}

/** Of a task's traces; or of all that the judge draws for a defence. */
export function seedOf(assignment: Assignment, { id }: Student, task: Wording): number {
  return Number(BigInt(`0x${toHex(derive(assignment, 8, 'seed', identityOf(id), task.name))}`) >> 11n);
}

/** The ending keeps apart those whose names have the same letters. */
export const folderOf = ({ id, name }: Student): string =>
  `${slugOf(id === name ? name : `${name} ${id}`, 'student')}-${digestOf(identityOf(id)).slice(0, 8)}`;

export const fileNameOf = ({ title }: { title: string }, ending: string): string =>
  `${slugOf(title, 'assignment')}-${ending}`;

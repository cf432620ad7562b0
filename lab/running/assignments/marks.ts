// What marking gives: a row for each student.
import type { Student } from './class-list.ts';
import type { Received, Refused } from './gathering.ts';
import type { Answer } from './hand-in.ts';
import type { Judgement } from './scoring.ts';
import type { Question } from './task-list.ts';

export interface Flag {
  kind: 'duplicate' | 'another student’s' | 'same reasons' | 'same code' | 'not judged';
  detail: string;
}

export interface TaskMark extends Answer {
  task: Pick<Question, 'kind' | 'name' | 'title'>;
  /** Bytes or digits of a key, or the points of a defence. */
  right: number;
  of: number;
  /** Only of a defence. */
  judgement?: Judgement;
}

export interface Row {
  student: Student;
  /** The hand-in that counts. Without one there is no mark, which is not the same as 0. */
  counted?: { file: string; savedAt: string; percent: number; marks: TaskMark[] };
  flags: Flag[];
}

export interface Marks {
  rows: Row[];
  /** The files that count for nobody. */
  refused: Refused[];
}

/** A row while it is being marked. */
export interface Entry extends Row {
  ticket: string;
  /** For each task, the forms of the secret that count. A defence has none. */
  secrets: Uint8Array[][];
  received: Received[];
}

/** The most parts that an answer shares with any form of a secret. */
export function rightIn(parts: (number | null)[], secrets: Uint8Array[] = []): number {
  return Math.max(0, ...secrets.map((secret) => parts.filter((part, at) => part === secret[at]).length));
}

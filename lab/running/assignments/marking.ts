// Marks hand-ins against the keys that derive from the lecturer's secret, and flags what needs a look.
import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { loadModule } from '../../platform/binaries.ts';
import { type Assignment, keyOf, markOf, PIN_DIGITS, ticketOf } from './assignment.ts';
import { identityOf, labelOf, type Student } from './class-list.ts';
import { type AssignedTask, findTask } from './exercises.ts';
import type { Gathered, Received, Refused } from './gathering.ts';
import { partsOf } from './hand-in.ts';

/** So many parts of another's secret are no accident: 6 bytes of 16 match by chance once in 3 × 10^10. */
const COPIED = { key: 6, PIN: PIN_DIGITS };

/** Two students may well both write "I used CPA". */
const LEAST_COPIED_REASON = 80;

export interface Flag {
  kind: 'duplicate' | 'another student’s' | 'same reasons';
  detail: string;
}

interface TaskMark {
  task: AssignedTask;
  answer: string;
  reason: string;
  /** Bytes or digits. */
  right: number;
  of: number;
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

interface Entry extends Row {
  ticket: string;
  /** For each task, the forms of the secret that count. */
  secrets: Uint8Array[][];
  received: Received[];
}

function rightIn(parts: (number | null)[], secrets: Uint8Array[] = []): number {
  return Math.max(0, ...secrets.map((secret) => parts.filter((part, at) => part === secret[at]).length));
}

const wordsOf = (text: string): string =>
  ` ${(
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join(' ')} `;

/** Gives the file to its student, or says why it is nobody's. */
function deliver(assignment: Assignment, entries: Entry[], received: Received): string | undefined {
  const { sheet } = received.handIn;
  if (sheet.assignment !== markOf(assignment))
    return `It is for another assignment, "${sheet.title}"${sheet.title === assignment.title ? ', which has this title but another secret' : ''}.`;
  const named = entries.find(({ student }) => identityOf(student.id) === identityOf(sheet.student.id));
  const holder = entries.find(({ ticket }) => ticket === sheet.ticket);
  if (!named) return `It is from ${labelOf(sheet.student)}, who is not in the class list.`;
  if (named === holder) return void named.received.push(received);
  const origin = holder ? `the trace file of ${labelOf(holder.student)}` : 'no trace file of this class';
  named.flags.push({
    kind: 'another student’s',
    detail: `${received.file} has this name, but was made from ${origin}. It does not count.`,
  });
  return `It has the name of ${labelOf(named.student)}, but was made from ${origin}.`;
}

function marked(
  tasks: AssignedTask[],
  { secrets }: Entry,
  { file, handIn }: Received,
): NonNullable<Row['counted']> {
  const marks = tasks.map((task, index) => {
    const { answer = '', reason = '' } = handIn.answers[task.name] ?? {};
    const right = rightIn(partsOf(task, answer) ?? [], secrets[index]);
    return { task, answer, reason, right, of: secrets[index]?.[0]?.length ?? 0 };
  });
  const share = marks.reduce((sum, { right, of }) => sum + right / of, 0) / marks.length;
  return { file, savedAt: handIn.savedAt, marks, percent: Math.round(1000 * share) / 10 };
}

function distinct<Item>(items: Item[], contentsOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const contents = JSON.stringify(contentsOf(item));
    return !seen.has(contents) && seen.add(contents);
  });
}

/** The one that was saved last counts, in whatever order they came. A copy of a hand-in is no second one. */
function choose(tasks: AssignedTask[], entry: Entry): void {
  const sorted = entry.received.toSorted(
    (a, b) => Date.parse(b.handIn.savedAt) - Date.parse(a.handIn.savedAt) || a.file.localeCompare(b.file),
  );
  const [latest, ...others] = distinct(sorted, ({ handIn }) => handIn);
  if (!latest) return;
  entry.counted = marked(tasks, entry, latest);
  for (const other of others) {
    const isCopy = JSON.stringify(other.handIn.answers) === JSON.stringify(latest.handIn.answers);
    const detail = isCopy
      ? `${other.file} has the same answers.`
      : `${other.file} is no later, and does not count. It would get ${marked(tasks, entry, other).percent}%.`;
    entry.flags.push({ kind: 'duplicate', detail });
  }
}

function flagCopiedKeys(entry: Entry, entries: Entry[]): void {
  for (const [index, { task, answer, right, of }] of (entry.counted?.marks ?? []).entries()) {
    if (right === of) continue;
    const parts = partsOf(task, answer) ?? [];
    const least = Math.max(right + 1, COPIED[task.secret]);
    const owner = entries.find(({ secrets }) => rightIn(parts, secrets[index]) >= least);
    if (owner)
      entry.flags.push({
        kind: 'another student’s',
        detail: `The answer to ${task.name} is the ${task.secret} of ${labelOf(owner.student)}.`,
      });
  }
}

/** A course's site names each file, or its folder, after whoever sent it. */
function flagSenders(entries: Entry[], title: string): void {
  const names = entries
    .map((entry) => ({ entry, words: wordsOf(entry.student.name) }))
    .filter(({ words }) => words.trim().includes(' '));
  for (const owner of entries) {
    const own = wordsOf(labelOf(owner.student)) + wordsOf(title);
    for (const { file } of owner.received) {
      const path = wordsOf(file);
      const sender = names.find(({ words }) => path.includes(words) && !own.includes(words))?.entry;
      const detail = `${file} is named after ${sender?.student.name ?? ''}, but is the hand-in of ${labelOf(owner.student)}.`;
      if (sender) for (const { flags } of [sender, owner]) flags.push({ kind: 'another student’s', detail });
    }
  }
}

function flagCopiedReasons(entries: Entry[]): void {
  const writers = new Map<string, Set<Entry>>();
  for (const entry of entries)
    for (const words of entry.counted?.marks.map(({ reason }) => wordsOf(reason)) ?? [])
      if (words.length >= LEAST_COPIED_REASON)
        writers.set(words, (writers.get(words) ?? new Set<Entry>()).add(entry));
  for (const group of writers.values())
    for (const entry of group) {
      const [other, ...more] = [...group].filter((each) => each !== entry);
      const also = more.length > 0 ? ` and ${more.length} more` : '';
      if (other)
        entry.flags.push({
          kind: 'same reasons',
          detail: `${labelOf(other.student)}${also} wrote the same words.`,
        });
    }
}

export async function mark(assignment: Assignment, gathered: Gathered[]): Promise<Marks> {
  const aes = new Aes(await loadModule('aes/core'));
  const tasks = assignment.tasks.map(findTask);
  const entries = assignment.students.map((student): Entry => {
    const secrets = tasks.map((task) => {
      const key = keyOf(assignment, student, task);
      return task.takesRoundKey ? [key, aes.lastRoundKey(key)] : [key];
    });
    return { student, secrets, ticket: ticketOf(assignment, student), received: [], flags: [] };
  });
  const refused = distinct(gathered, (each) => each).flatMap((each) => {
    const problem = 'problem' in each ? each.problem : deliver(assignment, entries, each);
    return problem === undefined ? [] : { file: each.file, problem };
  });
  for (const entry of entries) {
    choose(tasks, entry);
    flagCopiedKeys(entry, entries);
  }
  flagSenders(entries, assignment.title);
  flagCopiedReasons(entries);
  return { rows: entries.map(({ student, counted, flags }) => ({ student, counted, flags })), refused };
}

// Flags the signs that one student's work is another's.
import { itemAt } from '../../../common/arrays.ts';
import { labelOf } from './class-list.ts';
import { partsOf } from './hand-in.ts';
import { type Entry, type Flag, rightIn, type TaskMark } from './marks.ts';
import type { KeyQuestion } from './own-tasks.ts';
import { isDefence, type Task } from './task-list.ts';

/** Two students may well both write "I used CPA". */
const LEAST_COPIED_REASON = 80;

/** So many parts of another's secret are no accident: 6 bytes of 16 match by chance once in 3 × 10^10. */
function leastCopied({ secret, size }: KeyQuestion): number {
  return secret === 'PIN' ? Math.max(8, size) : Math.max(6, Math.ceil((6 * size) / 16));
}

const wordsOf = (text: string): string =>
  ` ${(
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join(' ')} `;

/** Without its comments and its layout. A comment that is never closed runs to the end. */
const bareCodeOf = (source: string): string => source.replace(/\/\*.*?(\*\/|$)|\/\/[^\n]*|\s+/gs, '');

function flagCopiedKeys(tasks: Task[], entry: Entry, entries: Entry[]): void {
  for (const [index, { answer, right, of }] of (entry.counted?.marks ?? []).entries()) {
    const task = itemAt(tasks, index);
    if (isDefence(task) || right === of) continue;
    const parts = partsOf(task, answer) ?? [];
    const least = Math.max(right + 1, leastCopied(task));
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

/** Flags those who share a text. `textOf` gives none for what anyone might write. */
function flagShared(
  entries: Entry[],
  kind: Flag['kind'],
  deed: string,
  textOf: (mark: TaskMark, index: number) => string | undefined,
): void {
  const writers = new Map<string, Set<Entry>>();
  for (const entry of entries)
    for (const text of entry.counted?.marks.map(textOf) ?? [])
      if (text) writers.set(text, (writers.get(text) ?? new Set<Entry>()).add(entry));
  for (const group of writers.values())
    for (const entry of group) {
      const [other, ...more] = [...group].filter((each) => each !== entry);
      const also = more.length > 0 ? ` and ${more.length} more` : '';
      if (other) entry.flags.push({ kind, detail: `${labelOf(other.student)}${also} ${deed}.` });
    }
}

export function flagCopying(tasks: Task[], title: string, entries: Entry[]): void {
  for (const entry of entries) flagCopiedKeys(tasks, entry, entries);
  flagSenders(entries, title);
  flagShared(entries, 'same reasons', 'wrote the same words', ({ reason }) => {
    const words = wordsOf(reason);
    return words.length >= LEAST_COPIED_REASON ? words : undefined;
  });
  flagShared(
    entries,
    'same code',
    'handed in the same C, but for comments and layout',
    ({ answer }, index) => {
      const task = itemAt(tasks, index);
      if (!isDefence(task)) return undefined;
      const code = bareCodeOf(answer);
      return code === bareCodeOf(task.starter) ? undefined : code;
    },
  );
}

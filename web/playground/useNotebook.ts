// The notebook as the page shows it. If storage fails, the page has the only copy, and keeps it.
import { useEffect } from 'react';
import { followNotebook } from '../storage/builds.ts';
import { amendEntry, deleteEntry, listEntries, type NotebookEntry, saveEntry } from '../storage/notebook.ts';
import { Cell, useCell } from '../ui/kept.ts';

const entries = new Cell<NotebookEntry[]>([]);
const problem = new Cell<unknown>(undefined);
let hasUnsavedWork = false;

/** Another tab or a backup may have changed them. What was typed here meanwhile is newer still. */
function load(): void {
  if (hasUnsavedWork) return;
  const before = entries.value;
  problem.set(undefined);
  listEntries((message) => problem.set(new Error(message))).then(
    (stored) => (entries.value === before ? entries.set(stored) : load()),
    problem.set,
  );
}

function fail(error: unknown): void {
  hasUnsavedWork = true;
  problem.set(error);
}

export function add(entry: NotebookEntry): void {
  const others = entries.value.filter(({ id }) => id !== entry.id);
  entries.set([entry, ...others].sort((first, second) => second.savedAt - first.savedAt));
  saveEntry(entry)
    .then(() => followNotebook(entry.setup))
    .catch(fail);
}

export function amend(entry: NotebookEntry, changes: Partial<NotebookEntry>): void {
  entries.set((all) => all.map((other) => (other.id === entry.id ? { ...other, ...changes } : other)));
  amendEntry(entry, changes).catch(fail);
}

export function remove(entry: NotebookEntry): void {
  entries.set((all) => all.filter(({ id }) => id !== entry.id));
  deleteEntry(entry.id)
    .then(() => followNotebook(entry.setup))
    .catch(problem.set);
}

export function useNotebook(): { entries: NotebookEntry[]; error: unknown } {
  useEffect(() => {
    load();
    addEventListener('focus', load);
    return () => removeEventListener('focus', load);
  }, []);
  return { entries: useCell(entries)[0], error: useCell(problem)[0] };
}

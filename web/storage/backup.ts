// All that this browser stores of a user's work, as one file. Reading one only ever adds.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import {
  entrySchema,
  listEntries,
  newEntryId,
  type NotebookEntry,
  reviveCurves,
  saveEntry,
  spellCurves,
} from './notebook.ts';
import { progressSchema } from './progress-format.ts';
import { loadAllProgress, restoreProgress } from './progress.ts';
import { listRuns, loadRun, runSchema, type StoredRun, storeRun } from './runs.ts';
import type { Report } from './store.ts';

const FORMAT = 'leaklab-backup';
export const BACKUP_VERSION = 2;
const MOST_BYTES = 2 ** 28;
/** More than the white space around one run. */
const RUN_INDENT_BYTES = 64;

const envelope = z.looseObject({ format: z.literal(FORMAT), version: z.number() });
const schema = z.object({
  progress: z.array(progressSchema),
  notebook: z.array(entrySchema),
  /** Version 1 has none. */
  runs: z.optional(z.array(runSchema)),
});

/** It is never too large to be read again. What it has to leave out is reported. */
export async function makeBackup(report: Report): Promise<Blob> {
  const progress = await loadAllProgress(report);
  const notebook = await listEntries(report);
  const runs = (await listRuns(report)).sort((first, second) => first.text.length - second.text.length);
  const fileWith = (kept: StoredRun[]): Blob => {
    const backup = { format: FORMAT, version: BACKUP_VERSION, progress, notebook, runs: kept };
    return new Blob([JSON.stringify(backup, spellCurves, 1)], { type: 'application/json' });
  };
  let size = fileWith([]).size;
  const fitting = runs.filter((run) => {
    size += new Blob([JSON.stringify(run)]).size + RUN_INDENT_BYTES;
    if (size <= MOST_BYTES) return true;
    report(`The run “${run.title}” does not fit the limit of 256 MiB. Save its own file, under Teach.`);
    return false;
  });
  return fileWith(fitting);
}

function decode(text: string, name: string): z.output<typeof schema> {
  try {
    const backup = envelope.parse(JSON.parse(text, reviveCurves));
    if (backup.version <= BACKUP_VERSION) return schema.parse(backup);
  } catch {
    throw new UserError(`${name} is damaged, or is not a backup from LeakLab. Nothing was taken from it.`);
  }
  throw new UserError(
    `${name} is from a newer LeakLab. Reload the page, or update LeakLab. Nothing was taken from it.`,
  );
}

/** Whether one is the other, or the other with more written in it. */
const covers = (one: NotebookEntry, other: NotebookEntry): boolean =>
  one.savedAt === other.savedAt && one.title === other.title && one.note.includes(other.note);

/** Where each copy has text that the other lacks, both are kept. False if there was nothing to add. */
async function restoreEntry(entry: NotebookEntry, present: NotebookEntry[]): Promise<boolean> {
  if (present.some((other) => covers(other, entry))) return false;
  const own = present.find(({ id }) => id === entry.id);
  await saveEntry(own && !covers(entry, own) ? { ...entry, id: newEntryId() } : entry);
  return true;
}

async function restoreRun(run: StoredRun): Promise<boolean> {
  if (await loadRun(run.id)) return false;
  await storeRun(run);
  return true;
}

/** Returns how many lessons it had, and how many entries and runs were new. What cannot be stored is reported. */
export async function restoreBackup(
  file: File,
  report: Report,
): Promise<{ lessons: number; entries: number; runs: number }> {
  if (file.size > MOST_BYTES) throw new UserError(`${file.name} is larger than the limit of 256 MiB.`);
  const { progress, notebook, runs = [] } = decode(await file.text(), file.name);
  const present = await listEntries();

  async function count<Item>(items: Item[], restore: (item: Item) => Promise<boolean>): Promise<number> {
    let restored = 0;
    for (const item of items)
      if (await restore(item).catch((error: unknown) => report((error as Error).message))) restored++;
    return restored;
  }
  return {
    lessons: await count(progress, (each) => restoreProgress(each).then(() => true)),
    entries: await count(notebook, (entry) => restoreEntry(entry, present)),
    runs: await count(runs, restoreRun),
  };
}

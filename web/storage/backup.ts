// A student's progress and notebook as one file. Reading one only ever adds.
import * as z from 'zod/mini';
import { UserError } from '../../emulator/errors.ts';
import { entrySchema, listEntries, newEntryId, type NotebookEntry, saveEntry } from './notebook.ts';
import { loadAllProgress, progressSchema, restoreProgress } from './progress.ts';
import type { Report } from './store.ts';

const FORMAT = 'leaklab-backup';
export const BACKUP_VERSION = 1;
const MOST_BYTES = 2 ** 26;

const envelope = z.looseObject({ format: z.literal(FORMAT), version: z.number() });
const schema = z.object({ progress: z.array(progressSchema), notebook: z.array(entrySchema) });

/** JSON has no NaN and no infinity, and a curve may have either. */
const spell = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
const revive = (key: string, value: unknown): unknown =>
  key === 'values' && Array.isArray(value) ? value.map(Number) : value;

export async function makeBackup(report: Report): Promise<string> {
  const [progress, notebook] = [await loadAllProgress(report), await listEntries(report)];
  return JSON.stringify({ format: FORMAT, version: BACKUP_VERSION, progress, notebook }, spell, 1);
}

function decode(text: string, name: string): z.output<typeof schema> {
  try {
    const backup = envelope.parse(JSON.parse(text, revive));
    if (backup.version <= BACKUP_VERSION) return schema.parse(backup);
  } catch {
    throw new UserError(
      `${name} is damaged, or is not a file of progress and notes from LeakLab. Nothing was changed.`,
    );
  }
  throw new UserError(
    `${name} is from a newer LeakLab. Reload the page, or update LeakLab. Nothing was changed.`,
  );
}

const contentsOf = ({ savedAt, title, note }: NotebookEntry): string =>
  JSON.stringify([savedAt, title, note]);

/** Returns how many lessons it had, and how many entries were new. What cannot be stored is reported. */
export async function restoreBackup(
  file: File,
  report: Report,
): Promise<{ lessons: number; entries: number }> {
  if (file.size > MOST_BYTES) throw new UserError(`${file.name} is larger than the limit of 64 MiB.`);
  const { progress, notebook } = decode(await file.text(), file.name);
  const present = await listEntries();
  const fresh = notebook.filter((entry) => !present.some((other) => contentsOf(other) === contentsOf(entry)));
  const succeeds = (saving: Promise<void>): Promise<number> =>
    saving.then(
      () => 1,
      (error: unknown) => (report((error as Error).message), 0),
    );
  let [lessons, entries] = [0, 0];
  for (const each of progress) lessons += await succeeds(restoreProgress(each));
  for (const entry of fresh)
    entries += await succeeds(
      saveEntry(present.some(({ id }) => id === entry.id) ? { ...entry, id: newEntryId() } : entry),
    );
  return { lessons, entries };
}

// All that this browser stores of a user's work, as one file. Reading one only ever adds.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { buildSchema, type PackedBuild } from '../../lab/core/build.ts';
import { listStoredBuilds, storeBuild } from './builds.ts';
import { draftSchema, listDrafts, restoreDraft } from './drafts.ts';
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
const BACKUP_VERSION = 2;
const MOST_BYTES = 2 ** 28;
/** More than the white space that one run or build brings with it. */
const INDENT_BYTES = 64;

const envelope = z.looseObject({ format: z.literal(FORMAT), version: z.number() });
const schema = z.object({
  progress: z.array(progressSchema),
  notebook: z.array(entrySchema),
  /** Version 1 has none of the rest. */
  runs: z.optional(z.array(runSchema)),
  drafts: z.optional(z.array(draftSchema)),
  /** The builds that the notebook names. A run holds its own. */
  firmware: z.optional(z.array(buildSchema)),
});

/** It is never too large to be read again. What it has to leave out is reported. `firmware` names the builds in it. */
export async function makeBackup(report: Report): Promise<{ file: Blob; firmware: string[] }> {
  const progress = await loadAllProgress(report);
  const notebook = await listEntries(report);
  const drafts = await listDrafts(report);
  const fileWith = (firmware: PackedBuild[], runs: StoredRun[]): Blob => {
    const backup = { format: FORMAT, version: BACKUP_VERSION, progress, notebook, drafts, firmware, runs };
    return new Blob([JSON.stringify(backup, spellCurves, 1)], { type: 'application/json' });
  };
  let size = fileWith([], []).size;
  function fits(item: object, name: string, advice: string): boolean {
    // Ten spaces a level are more than it gets in the file.
    const added = new Blob([JSON.stringify(item, null, 10)]).size + INDENT_BYTES;
    if (size + added > MOST_BYTES) {
      report(`${name} does not fit the limit of 256 MiB. ${advice}.`);
      return false;
    }
    size += added;
    return true;
  }
  const builds = (await listStoredBuilds(report)).filter((build) =>
    fits(build, build.name, 'Keep its own file'),
  );
  const runs = (await listRuns(report))
    .sort((first, second) => first.text.length - second.text.length)
    .filter((run) => fits(run, `The run “${run.title}”`, 'Save its own file, under Teach'));
  const names = [...builds.map(({ name }) => name), ...runs.flatMap((run) => run.firmware ?? [])];
  return { file: fileWith(builds, runs), firmware: [...new Set(names)] };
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

/** Returns how many lessons it had, and how many entries, runs and drafts were new. What cannot be stored is reported. */
export async function restoreBackup(
  file: File,
  report: Report,
): Promise<{ lessons: number; entries: number; runs: number; drafts: number }> {
  if (file.size > MOST_BYTES) throw new UserError(`${file.name} is larger than the limit of 256 MiB.`);
  const { progress, notebook, runs = [], drafts = [], firmware = [] } = decode(await file.text(), file.name);
  const present = await listEntries();

  async function count<Item>(items: Item[], restore: (item: Item) => Promise<boolean>): Promise<number> {
    let restored = 0;
    for (const item of items)
      if (await restore(item).catch((error: unknown) => report((error as Error).message))) restored++;
    return restored;
  }
  const added = {
    lessons: await count(progress, (each) => restoreProgress(each).then(() => true)),
    entries: await count(notebook, (entry) => restoreEntry(entry, present)),
    runs: await count(runs, restoreRun),
    drafts: await count(drafts, restoreDraft),
  };
  await count(firmware, storeBuild);
  return added;
}

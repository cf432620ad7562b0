// The runs that a user chose to keep. Each function rejects with a UserError if storage fails.
import * as z from 'zod/mini';
import { toHex } from '../../common/hex.ts';
import { parseSetup } from '../../lab/core/setup.ts';
import { askToLast } from './lasting.ts';
import { type Report, Store } from './store.ts';

const NOTEBOOK_VERSION = 2;

/** A curve may have gaps, or go off the scale. */
const point = z.custom<number>((value) => typeof value === 'number');

export const entrySchema = z.object({
  id: z.string(),
  /** In milliseconds, as from Date.now(). */
  savedAt: z.number(),
  title: z.string(),
  note: z.string(),
  setup: z.pipe(z.unknown(), z.transform(parseSetup)),
  results: z.array(
    z.object({
      label: z.string(),
      outcome: z.string(),
      traces: z.number(),
      curve: z.nullable(z.object({ traces: z.array(point), values: z.array(point), name: z.string() })),
    }),
  ),
});

export type NotebookEntry = z.output<typeof entrySchema>;
export type NotebookResult = NotebookEntry['results'][number];

/** JSON has no NaN and no infinity, and a curve may have either. */
export const spellCurves = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
export const reviveCurves = (key: string, value: unknown): unknown =>
  key === 'values' && Array.isArray(value) ? value.map(Number) : value;

export const entryAsText = (entry: NotebookEntry): string => JSON.stringify(entry, spellCurves);
export const entryFromText = (text: string): NotebookEntry =>
  entrySchema.parse(JSON.parse(text, reviveCurves));

const store = new Store<NotebookEntry>({
  name: 'notebook',
  version: NOTEBOOK_VERSION,
  describe: () => 'A notebook entry',
  schema: entrySchema,
});

/** Unlike crypto.randomUUID, this works on a page that is served over plain HTTP. */
export function newEntryId(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** Newest first. Entries that this release cannot read are left out, and reported. */
export async function listEntries(report?: Report): Promise<NotebookEntry[]> {
  return (await store.list(report)).sort((first, second) => second.savedAt - first.savedAt);
}

/** Adds the entry, or replaces the one with its id. */
export async function saveEntry(entry: NotebookEntry): Promise<void> {
  askToLast();
  await store.put(entry.id, entry);
}

/** Changes only those fields, so that what another tab has typed into the others stays. */
export async function amendEntry(entry: NotebookEntry, changes: Partial<NotebookEntry>): Promise<void> {
  await store.put(entry.id, { ...entry, ...changes }, (stored) => ({ ...stored, ...changes }));
}

export function deleteEntry(id: string): Promise<void> {
  return store.delete(id);
}

export const notebookNames = (hash: string): Promise<boolean> => store.mentions(hash);

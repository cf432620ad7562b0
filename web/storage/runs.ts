// Saved runs, each as the text of its file. Each function rejects with a UserError if storage fails.
import * as z from 'zod/mini';
import { askToLast } from './lasting.ts';
import { type Report, Store } from './store.ts';

export const runSchema = z.object({
  id: z.string(),
  title: z.string(),
  savedAt: z.number(),
  text: z.string(),
  /** The names of the user's builds that the text holds. */
  firmware: z.optional(z.array(z.string())),
});

export type StoredRun = z.output<typeof runSchema>;

const store = new Store<StoredRun>({
  name: 'runs',
  version: 1,
  describe: () => 'A saved run',
  schema: runSchema,
});

/** Newest first. */
export async function listRuns(report?: Report): Promise<StoredRun[]> {
  return (await store.list(report)).sort((a, b) => b.savedAt - a.savedAt);
}

export const loadRun = (id: string): Promise<StoredRun | undefined> => store.get(id);
export const deleteRun = (id: string): Promise<void> => store.delete(id);

export function storeRun(run: StoredRun): Promise<StoredRun> {
  askToLast();
  return store.put(run.id, run);
}

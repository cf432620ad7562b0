// Saved runs, each as the text of its file. Each function rejects with a UserError if storage fails.
import * as z from 'zod/mini';
import { type Report, Store } from './store.ts';

const schema = z.object({ id: z.string(), title: z.string(), savedAt: z.number(), text: z.string() });

export type StoredRun = z.output<typeof schema>;

const store = new Store<StoredRun>({ name: 'runs', version: 1, describe: () => 'A saved run', schema });

/** Newest first. */
export async function listRuns(report?: Report): Promise<StoredRun[]> {
  return (await store.list(report)).sort((a, b) => b.savedAt - a.savedAt);
}

export const loadRun = (id: string): Promise<StoredRun | undefined> => store.get(id);
export const storeRun = (run: StoredRun): Promise<StoredRun> => store.put(run.id, run);
export const deleteRun = (id: string): Promise<void> => store.delete(id);

// What a worker finds by name. Each folder's tasks are loaded when they are first asked for.
import { resolveDevice } from '../../catalogue.ts';
import type { Lookups } from '../../workers/serve.ts';

const loaders = import.meta.glob('/lab/**/tasks.ts');
const loaded = new Map<string, unknown>();

async function loadTasks(folder: string): Promise<unknown> {
  if (!loaded.has(folder)) loaded.set(folder, await loaders[`/lab/${folder}/tasks.ts`]?.());
  return loaded.get(folder);
}

export const LOOKUPS: Lookups = { loadTasks, resolveDevice };

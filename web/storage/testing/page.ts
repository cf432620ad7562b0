import { openDB } from 'idb';
import * as notebook from '../notebook.ts';
import * as progress from '../progress.ts';

/** Goes straight to the database that docs/reference/formats.md describes, as another release would. */
async function raw(version: number, method: string, ...args: unknown[]): Promise<unknown> {
  const database = await openDB('leaklab', version, {
    upgrade(created, from) {
      if (from === 0) for (const name of ['notebook', 'progress']) created.createObjectStore(name);
    },
  });
  return database[method](...args).finally(() => database.close());
}

async function withReports(name: string): Promise<object> {
  const reports: string[] = [];
  return { values: await window.storage[name]((message) => reports.push(message)), reports };
}

window.storage = { ...notebook, ...progress, raw, withReports };

// Versioned records in IndexedDB. What this release cannot read, it reports and leaves as it is.
import { type IDBPObjectStore, openDB } from 'idb';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';

/** These share the database `leaklab`. Any other store has one of its own, so that no tab ever has to wait for an upgrade. */
const FIRST_STORES = ['notebook', 'progress'];

/** Is told of each record that a list leaves out. */
export type Report = (message: string) => void;

interface Format<Value> {
  name: 'notebook' | 'progress' | 'runs' | 'firmware' | 'drafts';
  version: number;
  schema: z.ZodMiniType<Value>;
  /** The start of a sentence about the record under this key. */
  describe: (key: string) => string;
}

const envelope = z.object({ version: z.number(), value: z.optional(z.unknown()) });

function explain(error: unknown): unknown {
  if (error instanceof UserError) return error;
  const message =
    error instanceof DOMException && error.name === 'QuotaExceededError'
      ? 'This browser’s storage is full, so that was not saved. Delete some saved runs or notebook entries, or free some disk space.'
      : 'This browser does not let LeakLab use its storage, so nothing is kept after you leave. Allow site data for this page to keep your work.';
  return new UserError(message, { cause: error });
}

export class Store<Value> {
  constructor(private readonly format: Format<Value>) {}

  /** No connection outlives its transaction, so an old tab never holds up a newer release's upgrade. */
  private async transact<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    work: (store: IDBPObjectStore<unknown, [string], string, Mode>) => Promise<Result>,
  ): Promise<Result> {
    const { name } = this.format;
    const isShared = FIRST_STORES.includes(name);
    const names = isShared ? FIRST_STORES : [name];
    try {
      // Asking for no version opens whichever is there, a newer one too.
      const database = await openDB(isShared ? 'leaklab' : `leaklab-${name}`, undefined, {
        upgrade: (created) => names.forEach((each) => created.createObjectStore(each)),
      });
      try {
        const { store, done } = database.transaction<string, Mode>(name, mode);
        const [result] = await Promise.all([work(store), done]);
        return result;
      } finally {
        database.close();
      }
    } catch (error) {
      throw explain(error);
    }
  }

  private refuseIfNewer(key: string, record: unknown): void {
    const version = envelope.safeParse(record).data?.version ?? 0;
    if (version <= this.format.version) return;
    throw new UserError(
      `${this.format.describe(key)} was saved by a newer LeakLab (format ${version}), and is kept as it is. Reload the page, or update LeakLab, to use it.`,
    );
  }

  private read(key: string, record: unknown): Value {
    this.refuseIfNewer(key, record);
    try {
      return this.format.schema.parse(envelope.parse(record).value);
    } catch {
      throw new UserError(`${this.format.describe(key)} is damaged and cannot be read. It is kept as it is.`);
    }
  }

  async get(key: string): Promise<Value | undefined> {
    const record = await this.transact('readonly', (store): Promise<unknown> => store.get(key));
    return record === undefined ? undefined : this.read(key, record);
  }

  async list(report?: Report): Promise<Value[]> {
    const [keys, records] = await this.transact('readonly', (store) =>
      Promise.all([store.getAllKeys(), store.getAll() as Promise<unknown[]>]),
    );
    return keys.flatMap((key, index) => {
      try {
        return [this.read(key as string, records[index])];
      } catch (error) {
        report?.((error as UserError).message);
        return [];
      }
    });
  }

  /** Whether any record holds this text, even one that this release cannot read. */
  async mentions(text: string): Promise<boolean> {
    return JSON.stringify(await this.transact('readonly', (store) => store.getAll())).includes(text);
  }

  /** `merge` sees what is stored within the same transaction, so no other tab can come between. */
  async put(key: string, value: Value, merge?: (stored: Value, value: Value) => Value): Promise<Value> {
    // What could not be read back is a fault in the caller, and is not stored.
    const checked = this.format.schema.parse(value);
    return this.transact('readwrite', async (store) => {
      const record: unknown = await store.get(key);
      const stored = record === undefined ? undefined : this.read(key, record);
      const merged = merge && stored ? merge(stored, checked) : checked;
      await store.put({ version: this.format.version, value: merged }, key);
      return merged;
    });
  }

  delete(key: string): Promise<void> {
    return this.transact('readwrite', async (store) => {
      this.refuseIfNewer(key, await store.get(key));
      await store.delete(key);
    });
  }
}

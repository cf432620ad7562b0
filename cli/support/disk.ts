// The user's files: the one way to read one, and the one way to write one.
import {
  accessSync,
  type BigIntStats,
  chmodSync,
  chownSync,
  constants,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { appendFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { platform } from '#platform';
import { UserError } from '../../common/errors.ts';
import type { Destination, Spool } from '../../lab/traces/export/destination.ts';
import type { Source } from '../../lab/traces/tables/source.ts';

/** Turns the system's refusal into the user's problem, and lets any other error through. */
export function explained(error: unknown, action: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new UserError(`Cannot ${action}: ${reason}.`) : error;
}

/** The same for every name of a file, through links of either kind. */
const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** By identity, the paths of all the files that have been opened, and of those that are being replaced. */
const opened = new Map<string, string>();
const beingReplaced = new Map<string, string>();

function inputAsOutput(input: string, output: string): UserError {
  const which = input === output ? 'is' : `is ${input}, which is`;
  return new UserError(`${output} ${which} one of the files to read. Give the new one another name.`);
}

export function openSource(path: string): Source {
  try {
    const stats = statSync(path, { bigint: true });
    if (!stats.isFile())
      throw new UserError(`${path} is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}.`);
    const output = beingReplaced.get(identityOf(stats));
    if (output !== undefined) throw inputAsOutput(path, output);
    opened.set(identityOf(stats), path);
    const size = Number(stats.size);
    return {
      name: path,
      size,
      read: (offset, length) =>
        Promise.resolve().then(() => readPart(path, offset, Math.min(length, size - offset))),
      handle: path,
      beside: (other) =>
        existsSync(join(dirname(path), other)) ? openSource(join(dirname(path), other)) : undefined,
    };
  } catch (error) {
    throw explained(error, `read ${path}`);
  }
}

/** From the system's cache, a read takes less time than handing it to another thread would. */
function readPart(path: string, offset: number, length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(Math.max(0, length)).buffer);
  try {
    return bytes.subarray(0, platform.readAtOnce(path, offset, bytes));
  } catch (error) {
    throw explained(error, `read ${path}`);
  }
}

/** A folder beside the file being made, on the same disk. */
export class Draft implements Destination {
  private spoolCount = 0;
  /** Write the file here. */
  readonly path: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'draft');
  }

  /** What still writes to an earlier start cannot reach the new one. */
  async open(): Promise<WritableStream<Uint8Array>> {
    await rm(this.path, { force: true });
    return Writable.toWeb(createWriteStream(this.path)) as WritableStream<Uint8Array>;
  }

  async newSpool(): Promise<Spool> {
    const path = join(this.folder, `spool-${this.spoolCount++}`);
    await writeFile(path, '');
    return { append: (bytes) => appendFile(path, bytes), chunks: () => createReadStream(path) };
  }
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** The draft's folder is removed however `work` ends, and also if the process ends first. */
async function withDraft<Result>(folder: string, work: (draft: Draft) => Promise<Result>): Promise<Result> {
  let drafts: string | undefined;
  const tidy = (): void => {
    if (drafts) rmSync(drafts, { recursive: true, force: true });
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  process.once('exit', tidy);
  try {
    drafts = mkdtempSync(join(folder, '.leaklab-'));
    return await work(new Draft(drafts));
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    process.off('exit', tidy);
    tidy();
  }
}

function copyAccess({ mode, uid, gid }: BigIntStats, path: string): void {
  try {
    chownSync(path, process.getuid?.() === 0 ? Number(uid) : -1, Number(gid));
  } catch {
    // Only a member of a group may give it a file, and some disks have no owners.
  }
  chmodSync(path, Number(mode) & 0o777);
}

interface SaveOptions {
  /** For a file that is read in order to be changed, and for a script, whose earlier steps may have read anything. */
  mayHaveBeenRead?: boolean;
}

/**
 * Replaces the file only once `write` has succeeded, so that a failure or Ctrl-C loses nothing.
 * It refuses a file that was opened before, and `openSource` refuses this one meanwhile.
 */
export async function saveFile<Result>(
  path: string,
  write: (draft: Draft) => Promise<Result>,
  { mayHaveBeenRead = false }: SaveOptions = {},
): Promise<Result> {
  let existing: BigIntStats | undefined;
  try {
    existing = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (existing) {
      if (!existing.isFile()) throw new UserError(`Cannot write ${path}: it is not a regular file.`);
      const input = opened.get(identityOf(existing));
      if (input !== undefined && !mayHaveBeenRead) throw inputAsOutput(input, path);
      // Renaming would replace even a file that its owner has made read-only.
      accessSync(path, constants.W_OK);
      beingReplaced.set(identityOf(existing), path);
    }
    const subject = existing ? realpathSync(path) : path;
    return await withDraft(dirname(subject), async (draft) => {
      const result = await write(draft);
      if (existing) copyAccess(existing, draft.path);
      renameSync(draft.path, subject);
      return result;
    });
  } catch (error) {
    throw explained(error, `write ${path}`);
  } finally {
    if (existing) beingReplaced.delete(identityOf(existing));
  }
}

/** The result of `make`, which is also saved if there is a path. A path that will not do is refused before the work. */
export function makeAndSave<Result>(
  path: string | undefined,
  make: () => Promise<Result>,
  contentsOf: (result: Result) => string | Uint8Array[],
): Promise<Result> {
  if (path === undefined) return make();
  return saveFile(path, async (draft) => {
    const result = await make();
    await writeFile(draft.path, contentsOf(result));
    return result;
  });
}

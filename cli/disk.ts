// The user's files.
import {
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
import { UserError } from '../emulator/errors.ts';
import type { Source } from '../lab/files/source.ts';
import type { Destination, Spool } from '../lab/files/export/destination.ts';

/** Turns the system's refusal into the user's problem, and lets any other error through. */
function explained(error: unknown, action: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new UserError(`Cannot ${action}: ${reason}.`) : error;
}

export function openSource(path: string): Source {
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new UserError(`${path} is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}.`);
    return {
      name: path,
      size: stats.size,
      read: (offset, length) =>
        Promise.resolve().then(() => readPart(path, offset, Math.min(length, stats.size - offset))),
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

/** Replaces the file only once `write` has succeeded, so that a failure or Ctrl-C loses nothing. */
export async function saveFile<Result>(
  path: string,
  write: (draft: Draft) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  const tidy = (): void => {
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    tidy();
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile())
      throw new UserError(`Cannot write ${path}: it is not a regular file.`);
    const target = existing ? realpathSync(path) : path;
    folder = mkdtempSync(join(dirname(target), '.leaklab-'));
    const draft = new Draft(folder);
    const result = await write(draft);
    renameSync(draft.path, target);
    return result;
  } catch (error) {
    throw explained(error, `write ${path}`);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    tidy();
  }
}

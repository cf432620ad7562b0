// C files from the disk, with the files that they include, as the compiler wants them: by absolute paths.
import { statSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { MOST_SOURCE_BYTES } from '../../lab/compiling/compile.ts';
import { kindOf, readText } from '../../lab/traces/tables/source.ts';
import { openSource } from './disk.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm;

/** On Windows, that is /C:/folder/file.c. */
export const compilerPath = (path: string): string =>
  resolve(path)
    .replaceAll(sep, '/')
    .replace(/^(?!\/)/, '/');

async function read(path: string): Promise<string> {
  const source = openSource(path);
  if (source.size > MOST_SOURCE_BYTES)
    throw new UserError(`${path} is larger than the compiler’s limit of ${MOST_SOURCE_BYTES / 1024} KiB.`);
  const kind = await kindOf(source);
  if (kind !== 'text' && kind !== 'empty') throw new UserError(`${path} cannot be compiled: it is ${kind}.`);
  return readText(source);
}

export interface SourceTree {
  sources: Record<string, string>;
  headers: Record<string, string>;
}

/** It follows each #include that names a file, whatever #if that is under. */
export async function readSourceTree(paths: string[], folders: string[]): Promise<SourceTree> {
  const tree: SourceTree = { sources: {}, headers: {} };
  const pending = new Set(paths);
  for (const path of pending) {
    const text = await read(path);
    tree[paths.includes(path) ? 'sources' : 'headers'][compilerPath(path)] = text;
    for (const [, name = ''] of text.matchAll(INCLUDE)) {
      const candidates = [dirname(path), ...folders].map((folder) => resolve(folder, name));
      for (const found of candidates)
        if (statSync(found, { throwIfNoEntry: false })?.isFile()) pending.add(found);
    }
  }
  return tree;
}

// A kit is a compressed file that is fetched only when something is compiled. lab/compiling/kits.ts reads them.
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/**
 * @param {string} path
 * @param {unknown} contents
 * @returns {void}
 */
export function writeKit(path, contents) {
  writeFileSync(path, gzipSync(JSON.stringify(contents)));
}

/**
 * @param {string[]} names
 * @param {(name: string) => string} pathOf
 * @param {BufferEncoding} encoding
 * @returns {Record<string, string>}
 */
export function filesByName(names, pathOf, encoding) {
  return Object.fromEntries(names.map((name) => [name, readFileSync(pathOf(name), encoding)]));
}

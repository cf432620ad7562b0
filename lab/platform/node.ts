import { closeSync, openSync, readSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { crc32 } from 'node:zlib';
import type { Platform } from './platform.ts';

/** This file lies two folders deep, both as source and once bundled. */
export const packageRoot = new URL('../../', import.meta.url);

const binary = (name: string): URL => new URL(`build/${name}`, packageRoot);

export const platform: Platform = {
  coreCount: availableParallelism(),
  readBinary: async (name) => new Uint8Array(await readFile(binary(name))),
  streamBinary: async (name) => new Blob([await readFile(binary(name))]).stream(),
  addressOfBinary: (name) => binary(name).href,
  newChecksum() {
    let sum = 0;
    return Promise.resolve({ add: (bytes) => (sum = crc32(bytes, sum)), value: () => sum });
  },
  readAtOnce(path, offset, into) {
    const file = openSync(path as string, 'r');
    try {
      return readSync(file, into, 0, into.length, offset);
    } finally {
      closeSync(file);
    }
  },
};

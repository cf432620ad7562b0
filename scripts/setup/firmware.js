// Compiles C for the three cores with the native Clang.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesByName } from './kits.js';
import { inParallel, quietly } from './shell.js';

/** @import { Toolchain } from './toolchain.js' */

export const WARNINGS = ['-Wall', '-Wextra', '-Werror'];

export const CORES = {
  m0: ['--target=thumbv6m-none-eabi', '-mcpu=cortex-m0'],
  m3: ['--target=thumbv7m-none-eabi', '-mcpu=cortex-m3'],
  m4: ['--target=thumbv7em-none-eabi', '-mcpu=cortex-m4'],
};

export const LINKER_SCRIPT = 'wasm/firmware/cortex-m.ld';

/** Loops stay loops and functions stay functions, so that a trace reads like its source. */
const COMPILING = [
  ...['-std=c11', '-O2', '-fno-unroll-loops', '-falign-loops=2', '-mfloat-abi=soft', '-ffreestanding'],
  ...['-fomit-frame-pointer', '-fno-optimize-sibling-calls', '-g', '-fdebug-compilation-dir=.'],
  '-Qunused-arguments',
];

const LINKING = ['-nostdlib', '-fuse-ld=lld', `-Wl,-T,${LINKER_SCRIPT}`, '-Wl,--nmagic,--entry=0'];

/**
 * @param {Toolchain} toolchain
 * @param {{ sources: string[], flags: string[], elf?: string }} firmware with `elf`, it is also linked into that file
 * @param {string[]} core one of CORES
 * @returns {Promise<Record<string, string>>} each object file in base64, by the path of its source
 */
export async function compileFirmware(toolchain, { sources, flags, elf }, core) {
  const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  const objectOf = (/** @type {string} */ source) => join(folder, `${sources.indexOf(source)}.o`);
  const [program = '', ...usual] = toolchain.clangCommand;
  const clang = (/** @type {string[]} */ args) => quietly(program, [...usual, ...args]);
  try {
    const headers = (await clang(['-print-resource-dir'])).trim();
    const anonymous = [`-fdebug-prefix-map=${headers}=clang`, `-fdebug-prefix-map=${tmpdir()}=.`];
    await inParallel(sources, (source) =>
      clang([...core, ...COMPILING, ...anonymous, ...flags, '-c', source, '-o', objectOf(source)]),
    );
    if (elf) await clang([...core, ...LINKING, ...sources.map(objectOf), '-o', elf]);
    return filesByName(sources, objectOf, 'base64');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

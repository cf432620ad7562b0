// Compiles the project's C into build/: the emulator, the kernels, and each cryptosystem both as
// firmware and as WebAssembly. The firmware's sources and object files go with it, for the workshop to link against.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cached, contentsOf, filesIn } from './cache.js';
import { buildCompiler } from './compiler.js';
import { compileFirmware, CORES, WARNINGS } from './firmware.js';
import { filesByName, writeKit } from './kits.js';
import { inParallel, quietly, root } from './shell.js';
import { armFlags, compileUnicorn, fetchUnicorn } from './unicorn.js';

/** @import { Toolchain } from './toolchain.js' */

/** A module that needs no JavaScript from Emscripten. */
const STANDALONE = [
  ...['--no-entry', '-sSTANDALONE_WASM', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=2GB'],
  ...['-sTOTAL_STACK=256KB', '-sEXPORTED_FUNCTIONS=_malloc,_free'],
  ...['-O2', '-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', `-ffile-prefix-map=${root}=`],
];

const SANITIZED = ['-O1', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-rdynamic'];
export const SANITIZED_DRIVER = 'lab/testing/sanitized/driver.c';

/**
 * Where the emulator's own C finds its headers and Unicorn's.
 * @param {string} unicorn Unicorn's source folder
 * @returns {string[]}
 */
export function emulatorFlags(unicorn) {
  return [...armFlags(unicorn), '-Iemulator/native'];
}

/** The emulator's translation units. Those under host/ are compiled as part of Unicorn. */
export const emulatorSources = () => filesIn('emulator/native', /(?<!\.inc)\.c$/);

/**
 * @param {Toolchain} toolchain
 * @param {{ name: string, folders: string[], doing: string }} target
 * @param {(out: string) => Promise<unknown>} compile
 * @returns {Promise<string>} a folder to copy into build/
 */
function compiled(toolchain, { name, folders, doing }, compile) {
  const sources = folders.flatMap((folder) => filesIn(folder, /\.(c|h|S|ld|json)$/));
  const recipes = ['binaries', 'firmware', 'kits', 'unicorn'].map((recipe) => `scripts/setup/${recipe}.js`);
  return cached({ name, key: [toolchain.version, contentsOf([...sources, ...recipes])], doing }, compile);
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<string>}
 */
function buildEmulator(toolchain) {
  const target = {
    name: 'emulator',
    folders: ['emulator/native'],
    doing: 'Building the emulator (up to 2 minutes)',
  };
  return compiled(toolchain, target, async (out) => {
    const source = await fetchUnicorn(toolchain);
    await toolchain.emcc([
      ...[...STANDALONE, ...WARNINGS, ...emulatorFlags(source)],
      ...['-sINITIAL_MEMORY=20MB', '-sALLOW_TABLE_GROWTH', '-Wl,--export-table'],
      ...emulatorSources(),
      ...(await compileUnicorn(toolchain, source)),
      ...['-o', join(out, 'emulator.wasm')],
    ]);
  });
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<string>}
 */
function buildKernels(toolchain) {
  const target = {
    name: 'analysis',
    folders: ['wasm/analysis'],
    doing: 'Building the statistics kernels (5 s)',
  };
  const sources = filesIn('wasm/analysis', /\.c$/);
  return compiled(toolchain, target, (out) =>
    toolchain.emcc([...STANDALONE, ...WARNINGS, ...sources, '-o', join(out, 'analysis.wasm')]),
  );
}

/**
 * h5wasm loads it, and lends it malloc and free.
 * @param {Toolchain} toolchain
 * @returns {Promise<string>}
 */
function buildHdf5Filter(toolchain) {
  const target = { name: 'lzf', folders: ['wasm/hdf5'], doing: 'Building the lzf filter for HDF5 (2 s)' };
  const flags = ['-O2', '-fno-builtin', '-sSIDE_MODULE=1', ...WARNINGS];
  return compiled(toolchain, target, (out) =>
    toolchain.emcc([...flags, 'wasm/hdf5/lzf.c', '-o', join(out, 'lzf.wasm')]),
  );
}

/** @returns {string[]} the folders of wasm/crypto */
function cryptosystems() {
  const entries = readdirSync(join(root, 'wasm/crypto'), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/**
 * The names of a folder's builds, each with its own flags. It has just one, unless its builds.json lists them.
 * @param {string} system a folder of wasm/crypto
 * @returns {[string, string[]][]}
 */
function buildsOf(system) {
  const list = join(root, 'wasm/crypto', system, 'builds.json');
  return existsSync(list) ? Object.entries(JSON.parse(readFileSync(list, 'utf8'))) : [[system, []]];
}

/**
 * @param {Toolchain} toolchain
 * @param {string} system a folder of wasm/crypto
 * @returns {Promise<string>}
 */
function buildCryptosystem(toolchain, system) {
  const folder = `wasm/crypto/${system}`;
  const target = { name: system, folders: [folder, 'wasm/firmware'], doing: `Building ${folder} (5 s)` };
  const cFiles = filesIn(folder, /\.c$/);
  const sources = [...cFiles, ...filesIn(folder, /\.S$/)];
  const texts = [...filesIn(folder, /\.[chS]$/), ...filesIn('wasm/firmware', /\.h$/)];
  return compiled(toolchain, target, async (out) => {
    for (const [name, own] of buildsOf(system)) {
      const flags = [...WARNINGS, ...own, '-Iwasm/firmware'];
      mkdirSync(join(out, name));
      await toolchain.emcc([...STANDALONE, ...flags, ...cFiles, '-o', join(out, name, 'core.wasm')]);
      writeKit(join(out, name, 'sources.kit'), {
        flags: own,
        files: filesByName(texts, (path) => join(root, path), 'utf8'),
      });
      for (const [core, coreFlags] of Object.entries(CORES)) {
        const elf = join(out, name, `${core}.elf`);
        writeKit(
          join(out, name, `${core}.kit`),
          await compileFirmware(toolchain, { sources, flags, elf }, coreFlags),
        );
      }
    }
  });
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<void>}
 */
export async function buildBinaries(toolchain) {
  const folders = [
    await buildEmulator(toolchain),
    await buildKernels(toolchain),
    await buildHdf5Filter(toolchain),
    await buildCompiler(toolchain),
  ];
  for (const system of cryptosystems()) folders.push(await buildCryptosystem(toolchain, system));
  const build = join(root, 'build');
  rmSync(build, { recursive: true, force: true });
  for (const folder of folders) cpSync(folder, build, { recursive: true });
}

/**
 * Each cryptosystem as a program for this machine, under AddressSanitizer and UBSan.
 * @param {Toolchain} toolchain
 * @returns {Promise<NodeJS.ProcessEnv>} the variable that tells the tests where they are
 */
export async function buildSanitized(toolchain) {
  const target = {
    name: 'sanitized',
    folders: ['wasm/crypto', 'wasm/firmware', dirname(SANITIZED_DRIVER)],
    doing: 'Building the cryptosystems under the sanitizers (20 s)',
  };
  const builds = cryptosystems().flatMap((system) =>
    buildsOf(system).map(([name, own]) => ({ folder: `wasm/crypto/${system}`, name, own })),
  );
  const programs = await compiled(toolchain, target, (out) =>
    inParallel(builds, ({ folder, name, own }) =>
      quietly('cc', [
        ...[...SANITIZED, ...own, '-D_GNU_SOURCE', '-Wno-attributes', '-Iwasm/firmware', `-I${folder}`],
        ...[...filesIn(folder, /\.c$/), SANITIZED_DRIVER, '-o', join(out, name)],
      ]),
    ),
  );
  return { LEAKLAB_SANITIZED: programs };
}

// Packs Clang for WebAssembly, its headers and the run-time library into build/compiler.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { cached, contentsOf, filesIn } from './cache.js';
import { compileFirmware, CORES, LINKER_SCRIPT, WARNINGS } from './firmware.js';
import { filesByName, writeKit } from './kits.js';
import { quietly, root, SetupError } from './shell.js';

/** @import { Toolchain } from './toolchain.js' */

const PACKAGE = 'node_modules/@yowasp/clang';
const RUNTIME = 'compiler/runtime';
const MODULES = ['llvm.core2.wasm', 'llvm.core3.wasm', 'llvm.core4.wasm'];

/** The headers that C has without a library. */
const STANDARD_HEADER = /^include\/(__)?(float|iso646|limits|std(align|arg|bool|def|int|noreturn))\w*\.h$/;

/** The section that declares Clang's memory: from 278 pages up to 65,536, which is 4 GiB. And the same up to 256 MiB. */
const MEMORY = {
  asShipped: Buffer.from('050701019602808004', 'hex'),
  capped: Buffer.from('05070101960280a000', 'hex'),
};

const packaged = (/** @type {string} */ name) => join(root, PACKAGE, 'gen', name);

/**
 * A macro that expands without end then fails, before it takes the tab's memory.
 * @returns {Buffer}
 */
function clangWithCappedMemory() {
  const clang = readFileSync(packaged('llvm.core.wasm'));
  const place = clang.indexOf(MEMORY.asShipped);
  if (place < 0) throw new SetupError(`${PACKAGE} declares another memory than this script expects.`);
  MEMORY.capped.copy(clang, place);
  return clang;
}

/**
 * The package's archive has 30 MB, mostly for C++.
 * @param {string} folder where to unpack them
 * @returns {Promise<Record<string, string>>}
 */
async function standardHeaders(folder) {
  const archive = packaged('llvm-resources.tar');
  const paths = (await quietly('tar', ['-tf', archive]))
    .split('\n')
    .filter((path) => STANDARD_HEADER.test(path));
  await quietly('tar', ['-xf', archive, '-C', folder, ...paths]);
  const unpacked = join(folder, 'include');
  const headers = filesByName(readdirSync(unpacked).sort(), (name) => join(unpacked, name), 'utf8');
  rmSync(unpacked, { recursive: true });
  return headers;
}

/**
 * @param {Toolchain} toolchain
 * @param {string} out
 * @returns {Promise<void>}
 */
async function pack(toolchain, out) {
  const clang = clangWithCappedMemory();
  writeFileSync(join(out, 'clang.kit'), gzipSync(clang));
  // The package fetches its files by their own names. This lets lab/compiling/llvm.ts hand them over.
  const hook = 'export function setFetch(fetch) { fetch_default = fetch; }';
  writeFileSync(join(out, 'llvm.program.js'), `${readFileSync(packaged('bundle.js'), 'utf8')}\n${hook}\n`);

  const runtime = { sources: filesIn(RUNTIME, /\.c$/), flags: [...WARNINGS, `-I${RUNTIME}/include`] };
  /** @type {Record<string, Record<string, string>>} */
  const libraries = {};
  for (const [core, flags] of Object.entries(CORES))
    libraries[core] = await compileFirmware(toolchain, runtime, flags);
  writeKit(join(out, 'support.kit'), {
    clangSize: clang.length,
    modules: filesByName(MODULES, packaged, 'base64'),
    standardHeaders: {
      ...(await standardHeaders(out)),
      ...filesByName(['string.h'], (name) => join(root, RUNTIME, 'include', name), 'utf8'),
    },
    ownHeaders: filesByName(filesIn('wasm/firmware', /\.h$/), (path) => join(root, path), 'utf8'),
    linkerScript: readFileSync(join(root, LINKER_SCRIPT), 'utf8'),
    libraries,
  });
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<string>} a folder to copy into build/
 */
export function buildCompiler(toolchain) {
  const recipes = ['compiler', 'firmware', 'kits'].map((name) => `scripts/setup/${name}.js`);
  const inputs = [
    `${PACKAGE}/package.json`,
    ...recipes,
    ...filesIn(RUNTIME, /\.[ch]$/),
    ...filesIn('wasm/firmware', /\.(h|ld)$/),
  ];
  const entry = {
    name: 'compiler',
    key: [toolchain.version, contentsOf(inputs)],
    doing: 'Packing the compiler (10 s)',
  };
  return cached(entry, (folder) => {
    mkdirSync(join(folder, 'compiler'));
    return pack(toolchain, join(folder, 'compiler'));
  });
}

// The type checker, linters and formatters.
import { delimiter, join } from 'node:path';
import { emulatorFlags, emulatorSources, SANITIZED_DRIVER } from './binaries.js';
import { filesIn } from './cache.js';
import { CORES } from './firmware.js';
import { NATIVE_SOURCE } from './oracles.js';
import { command } from './packages.js';
import { aloud, announced, inParallel, installSystemPackages, quietly, SetupError, which } from './shell.js';
import { condaEnvironment } from './toolchain.js';
import { fetchUnicorn } from './unicorn.js';

/** @import { Toolchain } from './toolchain.js' */

const cFiles = () =>
  ['compiler', 'emulator', 'examples', 'lab', 'wasm'].flatMap((folder) => filesIn(folder, /\.[ch]$/));

/** @returns {Promise<{ env?: NodeJS.ProcessEnv }>} options under which the C tools are found */
async function provideLinters() {
  const bin = await condaEnvironment('linters', ['clang-tools=19', 'clang=19', 'shellcheck', 'ruff']);
  if (bin) return { env: { PATH: bin + delimiter + process.env.PATH } };
  const missing = ['clang-format', 'clang-tidy', 'shellcheck'].filter((name) => !which(name));
  if (missing.length > 0) await installSystemPackages(missing);
  if (!which('ruff')) throw new SetupError('Install Ruff and try again:\n  pipx install ruff');
  return {};
}

/**
 * Each C file with the flags that it is compiled with, as clang itself takes them.
 * @param {Toolchain} toolchain
 * @returns {Promise<{ file: string, flags: string[] }[]>}
 */
async function compilations(toolchain) {
  const emscripten = [...(await toolchain.emcc(['--cflags'])).trim().split(/\s+/), '-msimd128'];
  const unicorn = await fetchUnicorn(toolchain);
  const firmware = ['emulator/testing', 'examples', 'wasm/crypto'].flatMap((folder) =>
    filesIn(folder, /(?<!native)\.c$/),
  );
  return [
    ...emulatorSources().map((file) => ({ file, flags: [...emscripten, ...emulatorFlags(unicorn)] })),
    ...[...filesIn('wasm/analysis', /\.c$/), 'wasm/hdf5/lzf.c'].map((file) => ({ file, flags: emscripten })),
    ...firmware.map((file) => ({
      file,
      flags: [...emscripten, '-Iwasm/firmware', '-Iwasm/crypto', '-Iwasm/crypto/licence'],
    })),
    ...filesIn('compiler/runtime', /\.c$/).map((file) => ({
      file,
      flags: [...CORES.m0, '-ffreestanding', '-Icompiler/runtime/include'],
    })),
    { file: NATIVE_SOURCE, flags: [...emscripten, '-isystem', join(unicorn, 'include')] },
    { file: SANITIZED_DRIVER, flags: [...emscripten, '-Iwasm/firmware', '-Iwasm/crypto/otp'] },
  ];
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<void>}
 */
export async function lint(toolchain) {
  const linters = await provideLinters();
  // ESLint uses one core, and takes longer than all the rest on the other.
  await Promise.all([
    announced('eslint', () => aloud(command('eslint'), ['--max-warnings', '0'])),
    lintTheRest(toolchain, linters),
  ]);
}

/**
 * @param {Toolchain} toolchain
 * @param {{ env?: NodeJS.ProcessEnv }} linters
 * @returns {Promise<void>}
 */
async function lintTheRest(toolchain, linters) {
  await announced('tsc', () => aloud(command('tsc'), []));
  await announced('prettier', () => aloud(command('prettier'), ['--check', '--log-level', 'warn', '.']));
  await announced('layers', () => aloud(process.execPath, ['scripts/layers/check.js']));
  await announced('shellcheck', () => aloud('shellcheck', ['.ci/run'], linters));
  await announced('ruff', () => aloud('ruff', ['check', '--quiet', '--no-cache'], linters));
  await announced('clang-format', () =>
    aloud('clang-format', ['--dry-run', '--Werror', ...cFiles()], linters),
  );
  await announced('clang-tidy', async () =>
    inParallel(await compilations(toolchain), ({ file, flags }) =>
      quietly('clang-tidy', ['--quiet', file, '--', ...flags], linters),
    ),
  );
}

/** @returns {Promise<void>} */
export async function format() {
  await aloud(command('prettier'), ['--write', '--log-level', 'warn', '.']);
  await aloud('clang-format', ['-i', ...cFiles()], await provideLinters());
}

// The compilers: Emscripten for WebAssembly, and the clang beneath it for Cortex-M.
import { delimiter, join } from 'node:path';
import { cached } from './cache.js';
import { installSystemPackages, quietly, SetupError, which } from './shell.js';

/**
 * @typedef {object} Toolchain
 * @property {string} version tells its outputs from those of other toolchains
 * @property {string} python
 * @property {(args: string[], cwd?: string) => Promise<string>} emcc
 * @property {string[]} clangCommand
 */

const PINNED = ['emscripten=3.1.58', 'clang=19', 'python=3.12', 'pip'];

/**
 * conda-forge does not have every package for every machine: it has no such Emscripten for ARM Linux.
 * @param {string} name
 * @param {string[]} packages
 * @returns {Promise<string | undefined>} the folder of the environment's programs, if conda can make it
 */
export async function condaEnvironment(name, packages) {
  const conda = which('micromamba', 'mamba', 'conda');
  if (!conda || process.env.LEAKLAB_TOOLCHAIN === 'system') return undefined;
  const doing = `Installing ${packages.join(', ')} from conda-forge (about a minute)`;
  const create = ['create', '--yes', '--override-channels', '--channel', 'conda-forge', ...packages];
  try {
    const folder = await cached({ name, key: packages, doing }, (folder) =>
      quietly(conda, [...create, '--prefix', join(folder, 'env')]),
    );
    return join(folder, 'env', 'bin');
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(
      `${error.message.trim()}\nconda could not install those, so Debian’s packages take their place. LEAKLAB_TOOLCHAIN=system skips this attempt.`,
    );
    return undefined;
  }
}

/**
 * @param {string} bin
 * @returns {Toolchain}
 */
function pinnedToolchain(bin) {
  const env = { PATH: bin + delimiter + process.env.PATH };
  return {
    version: PINNED.join(' '),
    python: join(bin, 'python'),
    emcc: (args, cwd) => quietly(join(bin, 'emcc'), args, { env, cwd }),
    clangCommand: [join(bin, 'clang'), '--no-default-config'],
  };
}

/** @returns {Promise<Toolchain>} */
async function debianToolchain() {
  if (!which('emcc') || !which('pip3')) await installSystemPackages(['emscripten', 'python3-pip']);
  const env = { NODE_PATH: '/usr/share/nodejs' };
  const setting = async (/** @type {string} */ name) => (await quietly('em-config', [name])).trim();
  const clang = join(await setting('LLVM_ROOT'), 'clang');
  const suffix = await setting('CLANG_ADD_VERSION').then(
    (version) => `-${version}`,
    () => '',
  );
  return {
    version: await quietly('emcc', ['--version'], { env }),
    python: 'python3',
    // This older Emscripten takes the emulator's one import from its host for a missing symbol.
    emcc: (args, cwd) =>
      quietly('emcc', args.includes('--no-entry') ? [...args, '-sERROR_ON_UNDEFINED_SYMBOLS=0'] : args, {
        env,
        cwd,
      }),
    clangCommand: [clang + suffix],
  };
}

/** @returns {Promise<Toolchain>} */
export async function provideToolchain() {
  const bin = await condaEnvironment('toolchain', PINNED);
  return bin ? pinnedToolchain(bin) : debianToolchain();
}

// What the tests and benchmarks compare with or run in: native Unicorn, Python's readers of trace files, GCC, the native Clang and the browsers.
import { join } from 'node:path';
import { cached, contentsOf } from './cache.js';
import { installSystemPackages, quietly, which } from './shell.js';
import { UNICORN } from './unicorn.js';

/** @import { Toolchain } from './toolchain.js' */

const PYTHON_PACKAGES = [
  UNICORN,
  'numpy>=2,<3',
  'h5py>=3,<4',
  'trsfile>=2,<3',
  'scipy>=1.13,<2',
  'zarr>=3,<4',
  'hdf5storage>=0.2,<1',
  'lecroyparser>=1.4,<2',
];
export const NATIVE_SOURCE = 'emulator/testing/native.c';

/** @returns {string | undefined} */
function findChromium() {
  return process.env.LEAKLAB_CHROMIUM ?? which('chromium', 'chromium-browser', 'google-chrome');
}

/** @returns {Promise<void>} */
async function providePrograms() {
  const missing = [
    findChromium() ? [] : ['chromium', 'fonts-dejavu-core'],
    which('arm-none-eabi-gcc') ? [] : ['gcc-arm-none-eabi'],
    which('make') ? [] : ['make'],
    which('cc') ? [] : ['gcc', 'libc6-dev'],
  ].flat();
  if (missing.length > 0) await installSystemPackages(missing);
}

/** @returns {Promise<NodeJS.ProcessEnv>} the variable that tells the long tests where it is */
export async function provideFirefox() {
  const find = () => process.env.LEAKLAB_FIREFOX ?? which('firefox-esr', 'firefox');
  if (!find()) await installSystemPackages(['firefox-esr']);
  return { LEAKLAB_FIREFOX: find() };
}

/**
 * @param {Toolchain} toolchain
 * @param {{ name: string, doing: string }} wanted
 * @param {string[]} packages
 * @returns {Promise<string>} a folder for PYTHONPATH
 */
function provideWheels({ python, version }, wanted, packages) {
  return cached({ ...wanted, key: [version, packages] }, (folder) =>
    quietly(python, ['-m', 'pip', 'install', '--only-binary', ':all:', '--target', folder, ...packages]),
  );
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<NodeJS.ProcessEnv>} the variables that tell the benchmarks where SCALib and Firefox are
 */
export async function providePeers(toolchain) {
  const wanted = { name: 'scalib', doing: 'Installing SCALib (10 s)' };
  return {
    LEAKLAB_SCALIB: await provideWheels(toolchain, wanted, ['scalib==0.6.4']),
    ...(await provideFirefox()),
  };
}

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<NodeJS.ProcessEnv>} the variables that tell tests where these are
 */
export async function provideOracles(toolchain) {
  await providePrograms();
  const wanted = {
    name: 'python',
    doing: 'Installing native Unicorn, and Python’s readers of trace files (30 s)',
  };
  const packages = await provideWheels(toolchain, wanted, PYTHON_PACKAGES);
  const driver = {
    name: 'native',
    key: [packages, contentsOf([NATIVE_SOURCE])],
    doing: 'Building its driver (2 s)',
  };
  const native = await cached(driver, (folder) =>
    quietly('cc', [
      ...[
        '-O2',
        '-march=native',
        '-Wall',
        '-Wextra',
        '-Werror',
        `-I${join(packages, 'unicorn/include')}`,
        NATIVE_SOURCE,
      ],
      ...[join(packages, 'unicorn/lib/libunicorn.a'), '-lpthread', '-lm', '-o', join(folder, 'native')],
    ]),
  );
  return {
    LEAKLAB_CLANG: JSON.stringify(toolchain.clangCommand),
    LEAKLAB_CHROMIUM: findChromium(),
    LEAKLAB_NATIVE_UNICORN: join(native, 'native'),
    LEAKLAB_PYTHON: toolchain.python,
    PYTHONPATH: packages,
  };
}

// The npm scripts. Each sets up whatever it needs.
import { keepResults } from './keep.js';
import { testMutants } from './mutants/run.js';
import { buildBinaries, buildSanitized } from './setup/binaries.js';
import { format, lint } from './setup/lint.js';
import { provideFirefox, provideOracles, providePeers } from './setup/oracles.js';
import { command, providePackages } from './setup/packages.js';
import { aloud, announced, quietly, SetupError } from './setup/shell.js';
import { provideToolchain } from './setup/toolchain.js';

/** @import { Toolchain } from './setup/toolchain.js' */

const [task = '', ...args] = process.argv.slice(2);

/**
 * @param {Toolchain} toolchain
 * @returns {Promise<void>}
 */
async function build(toolchain) {
  await buildBinaries(toolchain);
  await announced('Bundling the site and the command (10 s)', () =>
    quietly(command('vite'), ['build', '--app']),
  );
}

/**
 * A task that runs Vitest on a fresh build, with the oracles at hand.
 * @param {string[]} options
 * @param {(toolchain: Toolchain) => Promise<NodeJS.ProcessEnv>} [provideMore]
 * @returns {(toolchain: Toolchain) => Promise<void>}
 */
function vitest(options, provideMore) {
  return async (toolchain) => {
    await build(toolchain);
    const env = { ...(await provideOracles(toolchain)), ...(await provideMore?.(toolchain)) };
    await aloud(command('vitest'), ['run', ...options, ...args], { env });
  };
}

const testSanitized = vitest(
  ['--project', 'sanitized', '--tagsFilter', 'core', '--passWithNoTests'],
  buildSanitized,
);

/** @type {Record<string, (toolchain: Toolchain) => Promise<void>>} */
const tasks = {
  build,
  lint,
  format,
  test: vitest(['--project', 'quick', '--tagsFilter', '!long']),
  async 'test:full'(toolchain) {
    await vitest(['--project', 'quick', '--project', 'long'], provideFirefox)(toolchain);
    await testSanitized(toolchain);
  },
  'test:sanitized': testSanitized,
  'test:mutants': () => testMutants(args),
  'test:install': () => aloud(command('vitest'), ['run', '--project', 'long', 'scripts/install']),
  async keep(toolchain) {
    await build(toolchain);
    await keepResults(args);
  },
  async start(toolchain) {
    await build(toolchain);
    await aloud(process.execPath, ['dist/node/leaklab.js', ...args]);
  },
  async dev(toolchain) {
    await buildBinaries(toolchain);
    await aloud(command('vite'), args);
  },
  async bench(toolchain) {
    await build(toolchain);
    await aloud(process.execPath, ['scripts/import.js', 'benchmarks/main.ts', ...args], {
      env: { ...(await provideOracles(toolchain)), ...(await providePeers(toolchain)) },
    });
  },
};

try {
  const run = tasks[task];
  if (!run) throw new SetupError(`The tasks are ${Object.keys(tasks).join(', ')}.`);
  await providePackages();
  await run(await provideToolchain());
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

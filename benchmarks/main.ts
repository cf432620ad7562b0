// `npm run bench [-- NAME...]` runs the benchmarks that are named, or else all the short ones.
import { availableParallelism, cpus } from 'node:os';
import { launchChromium } from '../web/testing/browser.ts';
import { benchConstantTime } from './constant-time.ts';
import { benchFiles } from './files.ts';
import { printTable } from './measure.ts';
import { benchPage } from './page.ts';
import { benchPairing } from './pairing.ts';
import { benchPairs } from './pairs.ts';
import { benchScaling } from './scaling.ts';
import { benchScope } from './scope.ts';
import { benchSoak } from './soak.ts';
import { benchStatistics } from './statistics.ts';
import { benchSweep } from './sweep.ts';
import { benchTracing } from './tracing.ts';
import { benchTvla } from './tvla.ts';
import { benchWorkers } from './workers.ts';

const browser = await launchChromium();

const benchmarks: Record<string, () => void | Promise<void>> = {
  tracing: async () =>
    printTable('Tracing, in millions of instructions a second (and times the C hook)', await benchTracing()),
  statistics: async () =>
    printTable(
      'A file of 5,000 samples a trace, in seconds (and times as fast as SCALib)',
      await benchStatistics(),
    ),
  scaling: async () => printTable('One worker and two on a file, in seconds', await benchScaling()),
  workers: async () =>
    printTable('One worker and two, in seconds (and times as long as two take)', await benchWorkers()),
  page: async () => printTable('Home, in Chromium', await benchPage(browser)),
  scope: async () => printTable('The scope on 30 million samples, in Chromium', await benchScope(browser)),
  sweep: async () => printTable('Every single skip, in seconds', await benchSweep()),
  'constant-time': async () => printTable('The constant-time check', await benchConstantTime()),
  pairing: () => printTable('Attacks on pairings', benchPairing()),
  files: async () => printTable('CPA on a large file', await benchFiles()),
  tvla: () => printTable('TVLA of the whole of X448, with 10,000 traces', benchTvla()),
  pairs: () => printTable('Second-order TVLA of masked AES, with 2,000 traces', benchPairs()),
  soak: async () => printTable('Half an hour in the playground', await benchSoak()),
};

/** These take minutes. */
const ONLY_IF_NAMED = ['scaling', 'workers', 'files', 'tvla', 'pairs', 'soak'];

try {
  console.log(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}, Chromium ${browser.version()}`,
  );
  const wanted = process.argv.slice(3);
  for (const [name, benchmark] of Object.entries(benchmarks)) {
    if (wanted.length === 0 ? !ONLY_IF_NAMED.includes(name) : wanted.includes(name)) await benchmark();
  }
} finally {
  await browser.close();
}

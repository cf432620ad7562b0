// `npm run bench [-- NAME...]` runs the benchmarks that are named, or else all the short ones.
import { availableParallelism, cpus } from 'node:os';
import { launchChromium } from '../web/testing/browser.ts';
import { benchCompiler } from './compiler.ts';
import { benchConstantTime } from './constant-time.ts';
import { benchFiles } from './files.ts';
import { printTable, type Row } from './measure.ts';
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
import { benchWorkshop } from './workshop.ts';

const browser = await launchChromium();

const benchmarks: Record<string, [title: string, measure: () => Row[] | Promise<Row[]>]> = {
  tracing: ['Tracing, in millions of instructions a second (and times the C hook)', benchTracing],
  statistics: ['A file of 5,000 samples a trace, in seconds (and times as fast as SCALib)', benchStatistics],
  scaling: ['One worker and two on a file, in seconds', benchScaling],
  workers: ['One worker and two, in seconds (and times as long as two take)', benchWorkers],
  page: ['Home, in Chromium', () => benchPage(browser)],
  scope: ['The scope on 30 million samples, in Chromium', () => benchScope(browser)],
  workshop: ['The workshop on a static host, in Chromium', benchWorkshop],
  sweep: ['Every single skip, in seconds', benchSweep],
  'constant-time': ['The constant-time check', benchConstantTime],
  compiler: [
    'Modelled cycles at -O2, in times the native Clang’s: the geometric mean (and the worst)',
    benchCompiler,
  ],
  pairing: ['Attacks on pairings', benchPairing],
  files: ['CPA on a large file', benchFiles],
  tvla: ['TVLA of the whole of X448, with 10,000 traces', benchTvla],
  pairs: ['Second-order TVLA of masked AES, with 2,000 traces', benchPairs],
  soak: ['Half an hour in the playground', benchSoak],
};

/** These take minutes. */
const ONLY_IF_NAMED = ['scaling', 'workers', 'files', 'tvla', 'pairs', 'soak', 'compiler'];

try {
  console.log(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}, Chromium ${browser.version()}`,
  );
  const wanted = process.argv.slice(3);
  for (const [name, [title, measure]] of Object.entries(benchmarks)) {
    if (wanted.length === 0 ? !ONLY_IF_NAMED.includes(name) : wanted.includes(name))
      printTable(title, await measure());
  }
} finally {
  await browser.close();
}

// What a second worker gains, where traces are made and analysed as they come.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import type { NamedSettings } from '../lab/catalogue.ts';
import { inEachBrowser } from './browsers.ts';
import { medians, type Row } from './measure.ts';
import { timeDevice } from './timing.ts';

const WORKLOADS: [title: string, analysis: 'cpa' | 'tvla', settings: NamedSettings][] = [
  ['CPA, 100,000 traces of AES', 'cpa', { device: 'aes/plain', window: '0:5000', traces: 100_000 }],
  [
    't-test, 200 traces of X448',
    'tvla',
    { device: 'x448/ladder', window: '0:', inputs: 'fixed-vs-random', traces: 200 },
  ],
];

/** Holds these processes, with their threads, to the first so many cores. */
function holdTo(cores: number, processIds: string[]): void {
  for (const id of processIds)
    spawnSync('taskset', ['--all-tasks', '--pid', '--cpu-list', `0-${cores - 1}`, id]);
}

async function compare(place: string, time: typeof timeDevice, processIds: () => string[]): Promise<Row[]> {
  const rows = [];
  for (const [title, analysis, settings] of WORKLOADS) {
    const on = (cores: number, workers: number) => (): Promise<number> => {
      holdTo(cores, processIds());
      return time(analysis, settings, workers);
    };
    const { one, helped, two } = await medians({ one: on(1, 1), helped: on(2, 1), two: on(2, 2) }, 3);
    const beside = (seconds: number): string => `${seconds.toFixed(1)} (${(seconds / two).toFixed(2)}x)`;
    rows.push({
      Work: title,
      In: place,
      'Two workers': two.toFixed(1),
      'One, on one core': beside(one),
      'One, on two cores': beside(helped),
    });
  }
  return rows;
}

export async function benchWorkers(): Promise<Row[]> {
  const own = (): string[] => [String(process.pid)];
  const rows = await compare('Node', timeDevice, own);
  await inEachBrowser(async (tab, browser) => {
    rows.push(...(await compare(browser, (...args) => tab.call('timeDevice', ...args), tab.processIds)));
  });
  holdTo(cpus().length, own());
  return rows;
}

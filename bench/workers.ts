// What a second worker gains, where traces are made and analysed as they come.
import type { Settings } from '../lab/experiment/experiment.ts';
import { inEachBrowser } from './browsers.ts';
import { medians } from './measure.ts';
import { timeDevice } from './timing.ts';

const WORKLOADS: [title: string, analysis: 'cpa' | 'tvla', settings: Settings][] = [
  ['CPA, 100,000 traces of AES', 'cpa', { device: 'aes/plain', window: '0:5000', traces: 100_000 }],
  [
    't-test, 200 traces of X448',
    'tvla',
    { device: 'x448/ladder', window: '0:', inputs: 'fixed-vs-random', traces: 200 },
  ],
];

export async function benchWorkers(): Promise<Record<string, string>[]> {
  const rows: Record<string, string>[] = [];
  async function compare(place: string, time: typeof timeDevice): Promise<void> {
    for (const [title, analysis, settings] of WORKLOADS) {
      const { one, two } = await medians(
        { one: () => time(analysis, settings, 1), two: () => time(analysis, settings, 2) },
        3,
      );
      rows.push({
        ...{ Work: title, In: place, 'One (s)': one.toFixed(1), 'Two (s)': two.toFixed(1) },
        Ratio: (one / two).toFixed(2),
      });
    }
  }
  await compare('Node', timeDevice);
  await inEachBrowser((tab, browser) => compare(browser, (...args) => tab.call('timeDevice', ...args)));
  return rows;
}

import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { assemble } from '../../emulator/testing/gcc.ts';
import { launchChromium, openLabPage } from '../../web/testing/browser.ts';
import { experimentOn } from '../catalogue.ts';
import { rowsOf } from '../testing/arrays.ts';
import { onFirmware } from '../testing/firmware.ts';
import { cancelHang, fingerprints } from '../testing/scenarios.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { withJob } from './pool.ts';

const SETTINGS = [
  { device: 'aes/masked', model: 'bench', noise: 1.5, jitter: 3, traces: 3001, seed: 11 },
  { device: 'aes/plain', cpu: 'm0', model: 'distance', window: '100:777', traces: 1500, seed: 12 },
];
const LOOP = [...assemble('1: b 1b')];
const CANCELLED = { before: 'running', after: 'Cancellation', nextSamples: expect.any(Number) };

describe.each(SETTINGS)('$device', (settings) => {
  it(
    'gives the same bytes with 1, 2 and 5 workers, and others for another seed',
    { tags: 'long' },
    async () => {
      const one = await fingerprints(settings, 1);
      expect(await fingerprints(settings, 2)).toEqual(one);
      expect(await fingerprints(settings, 5)).toEqual(one);
      const other = await fingerprints({ ...settings, seed: 13 }, 2);
      for (const name of Object.keys(one)) expect(other[name]).not.toBe(one[name]);
    },
  );
});

it('any trace can be made again on its own', async () => {
  await withJob(2, async (job) => {
    const target = await openDeviceTarget(job, experimentOn({ ...SETTINGS[0], traces: 50 }, 'start'));
    const { samples } = await rowsOf(target);
    const again = [];
    for await (const batch of target.capture({ from: 37, to: 38 })) again.push([...batch.samples]);
    expect(again).toEqual([samples[37]]);
  });
});

it('jitter shifts each trace by 0 to that many cycles', async () => {
  const file = assemble('nop; nop; nop; nop; movs r1, #255; bx lr');
  const { samples } = await withJob(1, async (job) =>
    rowsOf(await openDeviceTarget(job, onFirmware(file, ['main'], { noise: 0, jitter: 2, traces: 60 }))),
  );
  expect(new Set(samples.map((trace) => trace.indexOf(Math.max(...trace))))).toEqual(new Set([2, 3, 4]));
});

it('Cancel frees a worker from firmware that loops for ever', async () => {
  expect(await cancelHang(LOOP)).toEqual(CANCELLED);
});

describe('in Chromium', () => {
  let browser, lab;
  beforeAll(async () => {
    browser = await launchChromium();
    lab = await openLabPage(browser);
  });
  afterAll(async () => {
    await lab.close();
    await browser.close();
  });

  it.each(SETTINGS)('$device gives the same bytes as in Node', async (settings) => {
    expect(await lab.page.evaluate((given) => window.lab.fingerprints(given, 3), settings)).toEqual(
      await fingerprints(settings, 2),
    );
  });

  it('Cancel frees a worker from firmware that loops for ever', async () => {
    expect(await lab.page.evaluate((bytes) => window.lab.cancelHang(bytes), LOOP)).toEqual(CANCELLED);
  });
});

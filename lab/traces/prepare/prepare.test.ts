import { afterAll, expect, it } from 'vitest';
import { experimentOn } from '../../catalogue.ts';
import { rowsOf, targetOf } from '../../testing/arrays.ts';
import { lastStep } from '../../testing/scenarios.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { Pool, withJob } from '../../workers/pool.ts';
import { prepared } from './prepare.ts';
import { highPassed, lowPassed, resampled } from './signal.ts';

const pool = new Pool(2);
const job = pool.startJob();
afterAll(() => pool.close());

const after = async (rows, ...steps) =>
  (await rowsOf(await prepared(job, await targetOf(rows), steps))).samples;
const capture = (settings, on = job) =>
  openDeviceTarget(on, experimentOn({ device: 'aes/plain', traces: 400, ...settings }, 'start'));
const jumble = (at) => (Math.sin(at * at) * 1000) % 7;

it.each([4, 16, 64])(
  'the filters pass a wave of period %i as Butterworth’s formula says, and in place',
  (period) => {
    const wave = Float64Array.from({ length: 2000 }, (_, at) => 5 + Math.sin((2 * Math.PI * at) / period));
    const gain = 1 / (1 + (Math.tan(Math.PI / period) / Math.tan(Math.PI / 16)) ** 4);
    const low = lowPassed(wave, 16);
    const high = highPassed(wave, 16);
    for (const at of [1000, 1001, 1013]) {
      expect(low[at]).toBeCloseTo(5 + gain * (wave[at] - 5), 9);
      expect(high[at]).toBeCloseTo((1 - gain) * (wave[at] - 5), 9);
    }
  },
);

it('resampling averages by area, or interpolates', () => {
  const trace = Int16Array.of(0, 3, 6, 12, 3, 0, 9);
  expect([...resampled(trace, 3)]).toEqual([3, 5]);
  expect([...resampled(trace, 1.5)]).toEqual([1, 5, 9, 1]);
  expect([...resampled(trace.subarray(0, 3), 0.5)]).toEqual([0, 1.5, 3, 4.5, 6, 6]);
});

it('steps follow each other, and a flat trace standardises to zeros', async () => {
  expect(
    await after(
      [
        [9, 1e9 + 2, 1e9 + 4, 9],
        [1, 5, 5, 2],
      ],
      'crop:1:3',
      'standardise',
    ),
  ).toEqual([
    [-1, 1],
    [0, 0],
  ]);
});

it('an outlier goes with its input, and any range of the rest can be read', async () => {
  const rows = Array.from({ length: 50 }, (_, row) =>
    Array.from({ length: 200 }, (_, at) => jumble(200 * row + at) + ([0, 17].includes(row) ? 9 : 0)),
  );
  const target = await prepared(
    job,
    await targetOf(
      rows,
      rows.map((_, row) => [row]),
    ),
    ['outliers'],
  );
  const kept = [...rows.keys()].filter((row) => row !== 0 && row !== 17);
  expect(await rowsOf(target)).toMatchObject({
    inputs: kept.map((row) => [row]),
    samples: kept.map((row) => rows[row]),
  });
  for await (const { inputs } of target.capture({ from: 15, to: 18 }))
    expect([...inputs]).toEqual([16, 18, 19]);
});

it('static alignment finds each shift, whatever the level and the gain', async () => {
  const shifts = [0, 7, -12, 30];
  const rows = shifts.map((shift, row) =>
    Array.from({ length: 300 }, (_, at) => 1e6 * row + (row + 1) * jumble(at + 100 - shift)),
  );
  for (const [row, trace] of (await after(rows, 'align')).entries())
    expect(trace.slice(40, 260)).toEqual(rows[row].slice(40 + shifts[row], 260 + shifts[row]));
});

it('elastic alignment takes out a wait in the middle', async () => {
  const plain = Array.from({ length: 300 }, (_, at) => jumble(at));
  const [, aligned] = await after(
    [plain, plain.toSpliced(120, 0, ...Array(25).fill(0)).slice(0, 300)],
    'elastic',
  );
  expect(aligned.slice(0, 270)).toEqual(plain.slice(0, 270));
});

it.each([
  [{ jitter: 60 }, 'align'],
  [{ device: 'aes/delayed' }, 'elastic'],
])('CPA fails on %o until %s', async (settings, step) => {
  const raw = await capture(settings);
  expect((await lastStep('cpa', raw, job)).confirmed).toBe(false);
  expect((await lastStep('cpa', await prepared(job, raw, [step]), job)).confirmed).toBe(true);
});

it('a template’s second device is aligned to the same reference', { tags: 'long' }, async () => {
  expect(
    (await lastStep('template', await prepared(job, await capture({ jitter: 60 }), ['align']), job))
      .confirmed,
  ).toBe(true);
});

it('the result does not depend on the workers', async () => {
  const on = async (each) =>
    rowsOf(
      await prepared(each, await capture({ jitter: 9, traces: 70 }, each), ['highpass:50', 'elastic:12']),
    );
  expect(await withJob(1, on)).toEqual(await on(job));
});

it.each([
  ['sharpen', /"sharpen" is not a step/],
  ['lowpass', /"period in samples" must be a number from 2.1/],
  ['crop:5:9', /The crop is empty.* 3 samples/],
  ['align:2:1', /The pattern is empty/],
  ['standardise:1', /takes no numbers/],
  ['resample:4', /only 3 samples/],
])('%s is explained', async (step, message) => {
  await expect(after([[1, 2, 3]], step)).rejects.toThrow(message);
});

import { expect, it } from 'vitest';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';
import { snr } from './snr.ts';

const measure = (settings, part = 3) =>
  withJob(2, async (job) => {
    const target = await openDeviceTarget(
      job,
      experimentOn({ device: 'aes/plain', traces: 10_000, ...settings }, 'start'),
    );
    return lastOf(snr(target, statisticsOn(job), { part, pace: 'enough' }));
  });

it('finds a byte’s variance of 2 over the noise’s 4, above the floor that chance gives', async () => {
  const { maxSnr, noiseFloor, snr: ratios } = await measure({ noise: 2 });
  expect(Math.abs((1 + maxSnr) / (1 + noiseFloor) - 1.5)).toBeLessThan(0.06);
  expect(ratios.toSorted()[ratios.length >> 1] / noiseFloor).toBeCloseTo(1, 1);
});

it('finds nothing under a mask', async () => {
  const { maxSnr, noiseBand, explanation } = await measure({ device: 'aes/masked' });
  expect([maxSnr < noiseBand, explanation]).toEqual([true, expect.stringMatching(/^No sample/)]);
});

it.each([
  [{ traces: 1 }, /Nothing can be said/],
  [{ traces: 100, inputs: 'fixed' }, /never changed/],
  [{ traces: 1000, noise: 0 }, /depends on input byte 3/],
])('gives finite numbers and an explanation for %o', async (settings, explanation) => {
  const result = await measure(settings);
  expect([result.snr.every(Number.isFinite), result.explanation]).toEqual([
    true,
    expect.stringMatching(explanation),
  ]);
});

it('refuses a byte that the input does not have', async () => {
  await expect(measure({}, 16)).rejects.toThrow(/no input byte 16. Choose from 0 to 15/);
});

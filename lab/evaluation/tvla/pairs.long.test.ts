import { describe, expect, it } from 'vitest';
import { experimentOn } from '../../catalogue.ts';
import { productsThreshold } from '../../statistics/products-threshold.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { madeTarget, normal, uniform } from '../../testing/made-target.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';
import { tvla } from './tvla.ts';

it.each([2, 3, 4])('order 2 finds aes/masked in pairs of samples, with seed %i', async (seed) => {
  const experiment = experimentOn(
    { device: 'aes/masked', inputs: 'fixed-vs-random', traces: 2000, seed },
    'core',
  );
  const { pairs } = await withJob(2, async (job) =>
    tvla(await openDeviceTarget(job, experiment), statisticsOn(job), 2),
  );
  expect(pairs.leaking).toBeGreaterThan(1000);
});

const bit = (random, chance) => (random() < chance ? 1 : 0);

/** Each gives the samples of one trace. */
const NOISES = {
  normal: (random) => () => normal(random),
  'normal, with a part that all samples share': (random) => {
    const shared = 2 * normal(random);
    return () => shared + normal(random);
  },
  'log-normal': (random) => () => Math.exp(normal(random)),
  'fair bits': (random) => () => bit(random, 0.5),
  'biased bits': (random) => () => bit(random, 0.2),
  'rare bits': (random) => () => bit(random, 0.05),
};

// One false alarm in 100,000 tests is too rare to count. So each of 2 million tests gets a chance of 1 in
// 200 million instead, and the 20 runs of a noise together should cross 0.2 times at most.
describe('the far tail at order 2 is no heavier than the threshold takes it to be', () => {
  const SAMPLES = 2000;
  const TESTS = (SAMPLES * (SAMPLES + 1)) / 2;
  const SIZES = [
    [20, 20],
    [50, 60],
    [200, 200],
    [30, 300],
    [150, 1500],
  ];

  it.each(Object.keys(NOISES))('on %s', async (name) => {
    const random = uniform(7);
    let crossings = 0;
    for (const [fixed, others] of SIZES.flatMap((sizes) => Array(4).fill(sizes))) {
      const groups = Array.from({ length: fixed + others }, (_, row) => (row < fixed ? 0 : 1));
      const rows = groups.map(() => Float32Array.from({ length: SAMPLES }, NOISES[name](random)));
      const { maxT } = await withJob(2, (job) => tvla(madeTarget(rows, groups), statisticsOn(job), 2));
      if (maxT > productsThreshold(TESTS, fixed, 0.01)) crossings++;
    }
    expect(crossings).toBeLessThanOrEqual(1);
  });
});

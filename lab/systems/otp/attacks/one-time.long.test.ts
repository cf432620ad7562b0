import { expect, it } from 'vitest';
import { attackDevice } from '../../../testing/attacks.ts';

/** The same for the device and for its control. */
const MEASUREMENT = { device: 'otp/aes', window: 'marked_gates', noise: 2, traces: 1000 };

it('cpa leaves the ranks of 20 keys uniform under fresh garblings', async () => {
  const ranks = [];
  for (let seed = 1; seed <= 20; seed++)
    ranks.push(...(await attackDevice('cpa', { ...MEASUREMENT, seed }, { pace: 'all' })).truth.ranks);
  ranks.sort((a, b) => a - b);
  // Kolmogorov and Smirnov's distance from the uniform distribution, against its 1% point.
  const distance = Math.max(...ranks.map((rank, index) => Math.abs(rank / 256 - (index + 1) / ranks.length)));
  expect(ranks).toHaveLength(320);
  expect(distance).toBeLessThan(1.63 / Math.sqrt(320));
});

it.each(['cpa', 'dpa'])('%s breaks one garbling that is reused', async (name) => {
  for (const seed of [1, 2, 3]) {
    const { key, confirmed, truth } = await attackDevice(name, {
      ...MEASUREMENT,
      seed,
      switches: { reuseGarbling: 'true' },
    });
    expect({ key, confirmed }).toEqual({ key: truth.key, confirmed: true });
  }
});

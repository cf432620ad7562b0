// What is particular to each attack on AES. attack.test.ts has what they share.
import { describe, expect, it } from 'vitest';
import { toHex } from '../../../../common/hex.ts';
import { weightOfWord } from '../../../statistics/limbs.ts';
import { tableOf } from '../../../techniques/guessing/predictions.ts';
import { CHANCE_RANK } from '../../../techniques/marks.ts';
import { rowsOf, targetOf } from '../../../testing/arrays.ts';
import { attackDevice, experimentFor } from '../../../testing/attacks.ts';
import { lastStep } from '../../../testing/scenarios.ts';
import { openDeviceTarget } from '../../../victim/device-target.ts';
import { withJob } from '../../../workers/pool.ts';
import { predictionHelpers } from '../predictions.ts';

const device = 'aes/plain';

/** A uniform rank has a standard deviation of 73.9, so the mean of 16 has one of 18.5. */
function expectChance({ confirmed, parts, truth }) {
  expect([confirmed, parts.some(({ standsOut }) => standsOut)]).toEqual([false, false]);
  expect(Math.abs(truth.ranks.reduce((sum, rank) => sum + rank) / 16 - CHANCE_RANK)).toBeLessThan(3 * 18.5);
  expect(truth.log2Rank.low).toBeGreaterThan(110);
}

describe('dpa', () => {
  it('with one bit is misled by ghost peaks at first, says so, and still ends with the whole key', async () => {
    const { steps, key, truth } = await attackDevice('dpa', { device }, { options: { bit: '0' } });
    const early = steps.find(({ traces }) => traces === 200);
    expect(early.parts.filter(({ leaders }, byte) => leaders[0] !== truth.key[byte]).length).toBeGreaterThan(
      2,
    );
    expect(early.explanation).toMatch(/ghost peaks/);
    expect(key).toEqual(truth.key);
  });

  it('measures the one leaked bit that separates its piles, and ghosts that no noise explains', async () => {
    const { parts, truth, noiseBand } = await attackDevice(
      'dpa',
      { device, noise: 0, traces: 10_000 },
      { options: { bit: '3' }, pace: 'all' },
    );
    for (const [byte, { heights, scores }] of parts.entries()) {
      expect(Math.abs(heights[truth.key[byte]] - 1)).toBeLessThan(0.15);
      expect(scores.filter((score) => score > noiseBand).length).toBeGreaterThan(1);
    }
  });
});

describe('cpa-last-round', () => {
  it.each(['weight', 'distance'])(
    'under %s labels FIPS 197’s last round key and runs it back',
    async (model) => {
      const key = '2b7e151628aed2a6abf7158809cf4f3c';
      const step = await attackDevice('cpa-last-round', { device, key, model });
      expect([step.roundKey, step.truth.targets, step.key].map(toHex)).toEqual([
        'd014f9a8c9ee2589e13f0cc8b6630ca6',
        'd014f9a8c9ee2589e13f0cc8b6630ca6',
        key,
      ]);
      expect([step.confirmed, step.explanation]).toEqual([true, expect.stringMatching(/run back/)]);
    },
  );

  it('says that it needs outputs', async () => {
    await withJob(1, async (job) => {
      const { samples, inputs } = await rowsOf(
        await openDeviceTarget(job, experimentFor('cpa', { device, traces: 3 })),
      );
      await expect(lastStep('cpa-last-round', await targetOf(samples, inputs), job)).rejects.toThrow(
        /needs the 16 output bytes/,
      );
    });
  });
});

it.each(['dpa', 'cpa-last-round', 'template'])(
  'at 2,000 traces %s leaves the key of aes/masked at chance',
  { tags: 'long' },
  async (name) => {
    expectChance(await attackDevice(name, { device: 'aes/masked', traces: 2000 }, { pace: 'all' }));
  },
);

it('at 500 traces cpa breaks aes/plain and finds nothing in aes/shuffled', async () => {
  const run = (name) => attackDevice('cpa', { device: name, traces: 500 }, { pace: 'all' });
  expect((await run(device)).confirmed).toBe(true);
  const { parts, truth } = await run('aes/shuffled');
  expect(parts.some(({ standsOut }) => standsOut)).toBe(false);
  expect(truth.log2Rank.low).toBeGreaterThan(100);
});

it('template needs fewer traces than cpa', { tags: 'long' }, async () => {
  const run = (name) => attackDevice(name, { device, traces: 40 }, { pace: 'all' });
  expect([(await run('template')).confirmed, (await run('cpa')).confirmed]).toEqual([true, false]);
});

describe('a typed prediction', async () => {
  const { sbox, invSbox } = await predictionHelpers();
  const typed = (predict) => Float64Array.from({ length: 65_536 }, (_, at) => predict(at >> 8, at & 255));
  const run = (prediction) => attackDevice('cpa', { device, traces: 400 }, { pace: 'all', prediction });

  it('has FIPS 197’s tables to hand', () => {
    expect([sbox[0x53], invSbox[0xed], invSbox[0]]).toEqual([0xed, 0x53, 0x52]);
  });

  it('that equals the built-in one takes the quick path to the same scores', async () => {
    const prediction = typed((input, guess) => weightOfWord(sbox[input ^ guess]));
    expect(tableOf(prediction)).toHaveLength(256);
    expect((await run(prediction)).parts).toEqual((await run()).parts);
  });

  it('of another form is indexed by input, then guess', async () => {
    const prediction = typed((input, guess) => weightOfWord(sbox[input ^ ((guess + 1) & 255)]));
    expect(tableOf(prediction)).toHaveLength(65_536);
    const { key, confirmed, truth } = await run(prediction);
    expect([key, confirmed]).toEqual([truth.key.map((byte) => byte - 1), false]);
  });

  it.each([
    [
      typed((input, guess) => (input === 2 && guess === 7 ? NaN : input ^ guess)),
      /input 2 and guess 7 is NaN/,
    ],
    [typed((input) => input), /same for every guess/],
    [typed(() => 1), /same for every input/],
    [new Float64Array(256), /256 x 256/],
  ])('is refused with its cause: %#', (prediction, message) => {
    expect(() => tableOf(prediction)).toThrow(message);
  });
});

// What the attacks say of traces that hold little or nothing. noise.long.test.ts has the whole grid.
import { expect, it } from 'vitest';
import { attackDevice } from '../testing/attacks.ts';
import { GUESSERS, hasStandingPart, promisesMore, runOnNoise } from '../testing/noise.ts';
import { withJob } from '../workers/pool.ts';

/** A template always finds a likeliest guess in the first. On the rest, a limit from Student's t lets parts stand out. */
const TRAPS = [
  { noise: 'Gaussian floats', inputs: 'random inputs', traces: 100, width: 32 },
  { noise: 'rounded Gaussians', inputs: 'random inputs', traces: 5, width: 200 },
  { noise: 'two levels', inputs: 'four inputs', traces: 8, width: 200 },
  { noise: 'rare spikes', inputs: 'nearly constant inputs', traces: 200, width: 64 },
  { noise: 'rare spikes', inputs: 'nearly constant inputs', traces: 400, width: 64 },
];

it('no attack on bytes or digits lets a part of noise stand out', async () => {
  const alarms = [];
  await withJob(1, async (job) => {
    for (const guesser of Object.keys(GUESSERS)) {
      for (const [seed, trap] of TRAPS.entries()) {
        const steps = await runOnNoise(job, { ...trap, guesser, pace: 'all', seed });
        if (steps.some(hasStandingPart)) alarms.push({ guesser, ...trap });
      }
    }
  });
  expect(alarms).toEqual([]);
});

it('a real leak stands out as soon as no shuffle could explain it, and a tie never does', async () => {
  const run = (options) =>
    attackDevice('cpa', { device: 'aes/plain', noise: 0, traces: 30 }, { pace: 'all', options });
  expect((await run({})).parts.map(({ standsOut }) => standsOut)).toEqual(Array(16).fill(true));
  const tied = (await run({ intermediate: 'xor' })).parts.filter(({ isAboveNoise }) => isAboveNoise);
  expect(tied.length).toBeGreaterThan(8);
  expect(hasStandingPart({ parts: tied })).toBe(false);
});

it.each([
  ['cpa', { device: 'aes/plain', traces: 45 }, /More traces may settle/],
  ['pin-cpa', { device: 'pin/constant-time', traces: 60 }, /More traces may settle/],
  ['cpa', { device: 'aes/plain', traces: 8 }, /With fewer than 12 traces, even a perfect fit may be chance/],
  ['cpa', { device: 'aes/masked', traces: 500 }, /Nothing is emerging\..* above 0\.2\d can stand out/],
  ['cpa', { device: 'aes/plain', traces: 500, jitter: 200 }, /Nothing is emerging\./],
  ['cpa', { device: 'aes/plain', traces: 600, window: '0:350' }, /Nothing is emerging at the other bytes/],
])('%s on %j says %s, in one step as in many', async (name, settings, outlook) => {
  const atOnce = await attackDevice(name, settings, { pace: 'all' });
  expect(atOnce.explanation).toMatch(outlook);
  expect(promisesMore(atOnce)).toBe(outlook.source.startsWith('More'));
  expect((await attackDevice(name, settings, { pace: 'stepped' })).explanation).toBe(atOnce.explanation);
});

// The false-alarm rate of every attack that reads traces. The rates are printed.
import { expect, it } from 'vitest';
import { UNKNOWN_BIT } from '../core/steps.ts';
import { experimentFor } from '../testing/attacks.ts';
import {
  GUESSERS,
  hasStandingPart,
  INPUTS,
  NOISES,
  promisesMore,
  runOnNoise,
  withNoise,
} from '../testing/noise.ts';
import { stepsOf } from '../testing/scenarios.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { withJob } from '../workers/pool.ts';
import { startingBits } from './curves/secret.ts';
import { P256_SCALARS } from './p256/curve.ts';
import { X25519_SCALARS } from './x25519/curve.ts';
import { X448_SCALARS } from './x448/curve.ts';

/** A watched run is judged at each of its 34 steps, and the others at their only one. */
const RUNS = [
  { traces: 10_000, width: 16, pace: 'watched' },
  ...[3, 4, 5, 6, 8, 10, 20].map((traces) => ({ traces, width: 320, pace: 'all' })),
  ...[50, 300, 1000].map((traces) => ({ traces, width: 48, pace: 'all' })),
];

it.each(Object.keys(GUESSERS))(
  '%s lets a part of noise stand out in at most 1 run of 20',
  async (guesser) => {
    const results = [];
    let seed = 1000 * Object.keys(GUESSERS).indexOf(guesser);
    await withJob(1, async (job) => {
      for (const noise of Object.keys(NOISES)) {
        for (const inputs of Object.keys(INPUTS)) {
          for (const run of RUNS) {
            const steps = await runOnNoise(job, { ...run, guesser, noise, inputs, seed: ++seed });
            const isAlarm = steps.some(hasStandingPart);
            results.push({
              noise,
              inputs,
              traces: run.traces,
              isAlarm,
              isPromise: promisesMore(steps.at(-1)),
            });
          }
        }
      }
    });
    const rateOf = (runs, what) => runs.filter((run) => run[what]).length / runs.length;
    const slices = ['noise', 'inputs', 'traces'].flatMap((by) =>
      [...new Set(results.map((run) => run[by]))].map((kind) => results.filter((run) => run[by] === kind)),
    );
    const worst = Math.max(...slices.map((runs) => rateOf(runs, 'isAlarm')));
    const count = (what) => results.filter((run) => run[what]).length;
    console.log(
      `${guesser}: ${count('isAlarm')} of ${results.length} runs stand out, at worst ${worst.toFixed(3)} of a kind; ${count('isPromise')} ask for more traces`,
    );
    expect(worst).toBeLessThanOrEqual(1 / 20);
    expect(rateOf(results, 'isPromise')).toBeLessThanOrEqual(1 / 20);
  },
);

/** The bits or words that a step shows as read, beyond those that every key has. */
function claimsOf({ bits, secrets, confirmed }, format) {
  const known = (all) => all.filter((bit) => bit !== UNKNOWN_BIT).length;
  const read = bits
    ? known(bits) - known(startingBits(format))
    : secrets.flatMap(({ words }) => words).filter(Boolean).length;
  return read + Number(confirmed);
}

it.each([
  ['spa', {}, { device: 'p256/double-and-add', traces: 1 }, P256_SCALARS],
  ['point-cpa', {}, { device: 'p256/uniform', traces: 3 }, P256_SCALARS],
  ['swap', {}, { device: 'x448/ladder', traces: 1 }, X448_SCALARS],
  ['swap', {}, { device: 'x25519/checked', traces: 1, switches: { verifyEvery: 'random' } }, X25519_SCALARS],
  ['swap', { read: 'averaged' }, { device: 'x25519/ladder', traces: 10 }, X25519_SCALARS],
  ['ladder-cpa', {}, { device: 'x448/ladder', traces: 1 }, X448_SCALARS],
  ['ladder-cpa', {}, { device: 'x448/ladder', traces: 3, inputs: 'fixed' }, X448_SCALARS],
  ['cross-correlation', {}, { device: 'x448/always-add', traces: 1 }, X448_SCALARS],
  ['pairing-cpa', {}, { device: 'mac/plain', traces: 3 }],
  ['pairing-cpa', {}, { device: 'mac/plain', traces: 30 }],
  ['horizontal', {}, { device: 'mac/shared', traces: 1 }],
  ['keygen-spa', {}, { device: 'kem/keygen', traces: 1 }],
])('%s %j on %j reads nothing from noise', async (name, options, settings, format) => {
  await withJob(1, async (job) => {
    const target = await openDeviceTarget(job, experimentFor(name, settings));
    for (const [seed, noise] of ['Gaussian floats', 'three levels', 'rare spikes'].entries()) {
      const steps = await stepsOf(job, { name, options }, withNoise(target, noise, seed, 10), 'watched');
      expect(steps.filter((step) => claimsOf(step, format) > 0 || promisesMore(step))).toEqual([]);
    }
  });
});

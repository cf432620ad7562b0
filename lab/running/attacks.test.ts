// What holds for every attack.
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { pearson } from '../../wasm/analysis/testing/naive.ts';
import { ATTACKS, DEVICES, findAttack, findDevice } from '../catalogue.ts';
import { attackDevice, experimentFor, VICTIMS } from '../testing/attacks.ts';
import { lastStep } from '../testing/scenarios.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { withJob } from '../workers/pool.ts';

describe.each(ATTACKS)('$name', ({ name, fits, breaks, fitsAnyCode }) => {
  it('fits the device that it says it breaks, and not every other', () => {
    expect(fits(findDevice(breaks.device))).toBe(true);
    expect(DEVICES.every(fits)).toBe(false);
  });

  const tags = fitsAnyCode ? [] : ['long'];

  it(
    'breaks that device with its defaults, alike on this thread and on a worker of its own',
    { tags },
    async () => {
      const settings = { ...breaks, seed: 11 };
      const { steps, key, confirmed, success, truth } = await attackDevice(name, settings);
      if (success === undefined) {
        expect({ key, confirmed }).toEqual({ key: truth.key, confirmed: true });
        expect(new Set(truth.ranks)).toEqual(new Set([1]));
      } else {
        expect(success).toBe(true);
      }
      const apart = await attackDevice(name, settings, { hasAttackWorker: true });
      expect(isDeepStrictEqual(apart.steps, steps)).toBe(true);
    },
  );
});

describe.each(VICTIMS)('%s on %s', (name, device) => {
  it('gives an explanation and no key from one trace', async () => {
    expect(await attackDevice(name, { device, traces: 1 })).toMatchObject({
      key: null,
      confirmed: false,
      explanation: expect.stringMatching(/at least 3|ran out/),
    });
  });
});

describe.each(VICTIMS.filter(([name]) => !findAttack(name).active))('%s on %s', (name, device) => {
  it.each([
    ['inputs', { inputs: 'fixed' }, (batch) => batch],
    ['samples', {}, (batch) => ({ ...batch, samples: batch.samples.fill(77) })],
  ])(
    'gives an explanation, no key and no NaN from constant %s',
    { tags: 'long' },
    async (_what, settings, change) => {
      const step = await withJob(1, async (job) => {
        const target = await openDeviceTarget(job, experimentFor(name, { device, traces: 100, ...settings }));
        async function* capture(range) {
          for await (const batch of target.capture(range)) yield change(batch);
        }
        return lastStep(name, { ...target, capture }, job);
      });
      expect(step).toMatchObject({
        key: null,
        confirmed: false,
        explanation: expect.stringMatching(/same in every trace|constant/),
      });
      const numbers = step.parts.flatMap(({ scores, logLikelihoods }) => [...scores, ...logLikelihoods]);
      expect([...numbers, step.noiseBand ?? 0].every(Number.isFinite)).toBe(true);
    },
  );

  it(
    'shows its work when watched, and scores alike at any pace on any number of workers',
    { tags: 'long' },
    async () => {
      const settings = { device, traces: 60, noise: 0.5 };
      const watched = await attackDevice(name, settings, { pace: 'watched' });
      const atOnce = await attackDevice(name, settings, { pace: 'all', workers: 2 });
      expect(watched.parts.map(({ scores }) => scores)).toEqual(atOnce.parts.map(({ scores }) => scores));
      expect(watched.steps.map(({ traces }) => traces)).toEqual([
        1, 2, 3, 5, 10, 12, 15, 20, 25, 30, 40, 50, 60,
      ]);

      for (const { leaders, heights, positions, curve, scatter } of watched.parts) {
        const leader = watched.values.indexOf(leaders[0]);
        expect([heights.length, scatter.predicted.length, scatter.measured.length]).toEqual([
          watched.values.length,
          60,
          60,
        ]);
        if (name !== 'template') expect(curve[positions[leader]]).toBeCloseTo(heights[leader], 9);
        if (watched.scoreName === 'correlation')
          expect(pearson(scatter.predicted, scatter.measured)).toBeCloseTo(heights[leader], 4);
      }
    },
  );
});

import { describe, expect, it } from 'vitest';
import { CPUS } from '../../../../emulator/machine.ts';
import { rowsOf, targetOf } from '../../../testing/arrays.ts';
import { attackDevice, experimentFor } from '../../../testing/attacks.ts';
import { lastStep } from '../../../testing/scenarios.ts';
import { openDeviceTarget } from '../../../victim/device-target.ts';
import { withJob } from '../../../workers/pool.ts';

const text = (bytes) => new TextDecoder().decode(bytes);

describe.each(CPUS)('on the %s', (cpu) => {
  it.each(['31415926', '00000000', '90009000'])(
    'timing sees one clear outlier at each digit of %s',
    async (key) => {
      const { steps, confirmed, traces, ...last } = await attackDevice('timing', {
        device: 'pin/early-exit',
        cpu,
        key,
      });
      expect([text(last.key), confirmed, traces]).toEqual([key, true, 80]);
      expect(steps.map(({ outlier }) => outlier).join('')).toBe(key);
      for (const { tries, outlier } of steps) {
        const others = new Set(tries.filter((_, digit) => digit !== outlier).map(({ cycles }) => cycles));
        expect(others.size).toBe(1);
        expect(tries[outlier].cycles).toBeGreaterThan([...others][0]);
      }
    },
  );

  it('timing learns nothing from pin/constant-time, and says why', async () => {
    expect(await attackDevice('timing', { device: 'pin/constant-time', cpu })).toMatchObject({
      key: null,
      confirmed: false,
      outlier: null,
      known: '',
      explanation: expect.stringMatching(/All ten tries at digit 1 took \d+ modelled cycles/),
    });
  });

  it.each(['06978001', '96870245'])(
    'pin-cpa tells 0 from a load, 6 from 9 and 7 from 8 in %s',
    async (key) => {
      const step = await attackDevice('pin-cpa', { device: 'pin/constant-time', cpu, key });
      expect([text(step.key), step.confirmed]).toEqual([key, true]);
    },
  );
});

it('pin-cpa does not take the XOR with an 8 for the load', async () => {
  const { confirmed } = await attackDevice(
    'pin-cpa',
    { device: 'pin/constant-time', key: '88888888', traces: 500 },
    { pace: 'all' },
  );
  expect(confirmed).toBe(true);
});

it('timing keeps to its budget of tries', async () => {
  const { traces, key, known, explanation } = await attackDevice('timing', {
    device: 'pin/early-exit',
    key: '12345678',
    traces: 35,
  });
  expect([traces, key, known, explanation]).toEqual([35, null, '123', expect.stringMatching(/ran out/)]);
});

it('pin-cpa works through an inverted probe, and calls nothing confirmed without a device', async () => {
  await withJob(1, async (job) => {
    const experiment = experimentFor('pin-cpa', {
      device: 'pin/constant-time',
      key: '69780123',
      traces: 2000,
    });
    const { samples, inputs } = await rowsOf(await openDeviceTarget(job, experiment));
    const inverted = samples.map((row) => row.map((sample) => -sample));
    const { key, confirmed } = await lastStep('pin-cpa', await targetOf(inverted, inputs), job);
    expect([text(key), confirmed]).toEqual(['69780123', false]);
  });
});

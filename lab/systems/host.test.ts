import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEVICES, experimentOn } from '../catalogue.ts';
import { finish } from '../testing/finish.ts';
import { callOnHost } from '../testing/host.ts';
import { Rig } from '../victim/rig.ts';

// A one-time program needs a token at its port, and lab/otp compares its two builds.
it.each(DEVICES.filter(({ oneTime }) => !oneTime))(
  '$name gives on the host what its firmware does, under any switches',
  { tags: ['core', 'long'] },
  async ({ name, switches }) => {
    const choices = Object.entries(switches).map(([each, values]) => [each, fc.constantFrom(...values)]);
    const chosen = fc.noBias(fc.record({ switches: fc.record(Object.fromEntries(choices)), seed: fc.nat() }));
    const agrees = fc.asyncProperty(chosen, async (each) => {
      const settings = { device: name, ...each };
      const { output } = finish((await Rig.open(experimentOn(settings))).call(0, false));
      expect((await callOnHost(settings)).output).toEqual(output);
    });
    await fc.assert(agrees, { seed: 1, numRuns: 8, endOnFailure: true });
  },
);

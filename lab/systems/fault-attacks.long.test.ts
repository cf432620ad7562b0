import { describe, expect, it } from 'vitest';
import { CPUS } from '../../emulator/machine.ts';
import { attackDevice } from '../testing/attacks.ts';

const SEEDS = [100, 101, 102, 103, 104];

describe.each(CPUS)('on the %s', (cpu) => {
  it.each([
    ['pin/early-exit', true],
    ['pin/constant-time', true],
    ['pin/hardened', false],
  ])('whether glitch opens %s is %s for each of five PINs', async (device, opens) => {
    for (const seed of SEEDS) {
      const { ending } = await attackDevice('glitch', { device, cpu, seed });
      expect({ seed, ending }).toEqual({ seed, ending: opens ? 'opened' : 'searched' });
    }
  });

  it.each([
    ['aes/masked', { masks: 'per-round' }],
    ['aes/masked', { masks: 'per-byte' }],
    ['aes/shuffled', {}],
  ])('dfa breaks %s %j within 16 glitches', async (device, switches) => {
    const { key, truth } = await attackDevice('dfa', { device, switches, cpu, seed: 100, traces: 16 });
    expect(key).toEqual(truth.key);
  });
});

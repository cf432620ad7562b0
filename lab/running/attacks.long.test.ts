import { describe, expect, it } from 'vitest';
import { CPUS } from '../../emulator/machine.ts';
import { attackDevice, VICTIMS } from '../testing/attacks.ts';

describe.each(VICTIMS)('%s on %s', (name, device) => {
  it.each(CPUS)('recovers the key on the %s for each of 20 seeds', async (cpu) => {
    for (let seed = 100; seed < 120; seed++) {
      const { key, confirmed, truth } = await attackDevice(name, { device, cpu, seed });
      expect({ seed, key, confirmed }).toEqual({ seed, key: truth.key, confirmed: true });
    }
  });
});

it('dpa with one bit gets past its ghosts for each of 20 seeds', async () => {
  for (let seed = 100; seed < 120; seed++) {
    const { confirmed } = await attackDevice('dpa', { device: 'aes/plain', seed }, { options: { bit: '0' } });
    expect({ seed, confirmed }).toEqual({ seed, confirmed: true });
  }
});

it('shuffling only delays cpa', async () => {
  const { confirmed, traces } = await attackDevice('cpa', { device: 'aes/shuffled', traces: 200_000 });
  expect([confirmed, traces > 5000]).toEqual([true, true]);
});

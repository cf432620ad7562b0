// Attacks that use a special input, the alarm or the time: each on fresh keys, and against what should stop it.
import { describe, expect, it } from 'vitest';
import { attackDevice } from '../testing/attacks.ts';

const SEEDS = Array.from({ length: 10 }, (_, index) => 300 + index);
const FOUR = { randomizePoint: 'true', blindBits: '256', flowCounter: 'true', maskedSwap: 'true' };
const on = (device, switches = {}) => ({ device, switches });

const CASES = [
  {
    attack: 'low-order',
    noise: 100,
    open: on('x448/ladder', FOUR),
    safe: on('x448/ladder', { ...FOUR, refuseLowOrder: 'true' }),
  },
  {
    attack: 'low-order',
    noise: 20,
    options: { point: 'minus-one' },
    open: on('x25519/ladder'),
    safe: on('x25519/checked'),
  },
  { attack: 'abort-parity', open: on('x448/ladder'), safe: on('x448/ladder', { flowCounter: 'true' }) },
  { attack: 'point-fault', open: on('x25519/ladder'), safe: on('x25519/checked') },
  { attack: 'skip-swap', open: on('x448/ladder'), safe: on('x448/ladder', { blindBits: '256' }) },
  { attack: 'skip-swap', open: on('x448/always-add'), safe: on('x448/always-add', { blindBits: '256' }) },
  {
    attack: 'skip-swap',
    open: on('x25519/checked'),
    safe: on('x25519/checked', { counter: 'true', onAlarm: 'erase' }),
  },
  { attack: 'alarm-timing', open: on('p256/uniform', { onAlarm: 'stop' }), safe: on('p256/uniform') },
  {
    attack: 'alarm-timing',
    open: on('p256/uniform', { onAlarm: 'recompute', coordinates: 'jacobian' }),
    safe: on('p256/uniform', { coordinates: 'jacobian' }),
  },
  { attack: 'idle-operand', open: on('p256/uniform'), safe: on('p256/uniform', { blindScalar: 'true' }) },
  { attack: 'zero-base', open: on('p256/uniform'), safe: on('p256/uniform', { blindPoint: 'true' }) },
  {
    attack: 'scalar-flip',
    options: { reads: 'time' },
    open: on('p256/uniform', { counter: 'true' }),
    safe: on('p256/uniform', { counter: 'true', blindScalar: 'true' }),
  },
  { attack: 'pairing-cpa', open: on('mac/verifier'), safe: on('mac/shared-verifier') },
  { attack: 'pin-alarm', open: on('pin/hardened') },
];

describe.each(CASES)('$attack on $open.device', ({ attack, options, noise, open, safe }) => {
  const run = (device, seed) =>
    attackDevice(attack, { ...device, seed, ...(noise && { noise }) }, { options });

  it('confirms the key for each of 10 seeds', async () => {
    for (const seed of SEEDS) {
      const { key, confirmed, truth } = await run(open, seed);
      expect({ seed, key, confirmed }).toEqual({ seed, key: truth.key, confirmed: true });
    }
  });

  it.runIf(safe)('leaves the protected key at the rank of chance', async () => {
    for (const seed of SEEDS.slice(0, 3)) {
      const { view, key, truth } = await run(safe, seed);
      const mean = truth.ranks.reduce((sum, rank) => sum + rank) / truth.ranks.length;
      expect({ seed, key }).toEqual({ seed, key: null });
      // Chance gives a bit the rank 1.5, and a byte 128.5. Clamping fixes up to five bits.
      expect(mean, `seed ${seed}`).toBeGreaterThan(view === 'scalar' ? 1.4 : 100);
    }
  });
});

it('a verifier with shares loses a tag for each of 10 seeds, and no key', async () => {
  for (const seed of SEEDS) {
    const { success, key } = await attackDevice('verify-leak', { device: 'mac/shared-verifier', seed });
    expect({ seed, success, key }).toEqual({ seed, success: true, key: null });
  }
});

import { describe, expect, it } from 'vitest';
import { attackDevice } from '../../../testing/attacks.ts';

const SHARED = ['mac/shared', 'kem/beg', 'kem/beg-plus'];
const on = (name) => ({ [name]: 'true' });

async function expectKey(name, settings, options) {
  const { key, confirmed, truth, explanation } = await attackDevice(
    name,
    { seed: 9, ...settings },
    { options },
  );
  expect({ key, confirmed }, explanation).toEqual({ key: truth.key, confirmed: true });
}

/**
 * Its best guess must be no better than the best of as many by chance. That is on top of about 0.1 which any
 * guess has for any secret, since a known factor that ends in zeros makes every product end in zeros.
 */
async function expectChance(name, settings, options) {
  const { key, findings } = await attackDevice(name, { seed: 9, ...settings }, { options, pace: 'all' });
  expect(key).toBeNull();
  for (const { correlation, products } of findings)
    expect(correlation).toBeLessThan(0.1 + 5.5 / Math.sqrt(products));
}

describe('pairing-cpa', () => {
  it.each([
    { device: 'mac/plain' },
    { device: 'kem/plain' },
    { device: 'mac/plain', cpu: 'm0' },
    { device: 'kem/plain', model: 'bench' },
    { device: 'mac/plain', noise: 6 },
    { device: 'mac/plain', jitter: 10 },
    { device: 'mac/plain', switches: { level: '192' } },
  ])('breaks %j within 500 traces', (settings) => expectKey('pairing-cpa', settings));

  it.each(SHARED)('fails on %s with 5,000', (device) =>
    expectChance('pairing-cpa', { device, traces: 5000 }),
  );

  it.each(['blindPoint', 'randomizeLoop'])('fails against %s', (name) =>
    expectChance('pairing-cpa', { device: 'mac/plain', switches: on(name) }),
  );

  it('breaks mac/shared when it is rolled back', () =>
    expectKey('pairing-cpa', { device: 'mac/shared' }, on('rollback')));

  it('does not break kem/beg so, since that refreshes first', () =>
    expectChance('pairing-cpa', { device: 'kem/beg', traces: 200 }, on('rollback')));
});

describe('refresh-rollback', () => {
  it('breaks kem/beg', () => expectKey('refresh-rollback', { device: 'kem/beg' }));

  it('finds no scalar in kem/beg-plus', async () => {
    expect(await attackDevice('refresh-rollback', { device: 'kem/beg-plus', seed: 9 })).toMatchObject({
      key: null,
      explanation: expect.stringMatching(/^None of 4 refreshes/),
    });
  });
});

describe.each(['mac/plain', ...SHARED])('horizontal on %s', (device) => {
  it('gives the key from one trace', () => expectKey('horizontal', { device, noise: 1 }));
  it('fails against a random loop', () =>
    expectChance('horizontal', { device, noise: 1, switches: on('randomizeLoop') }));
});

it('horizontal sees through a blinded point, and a sampler whose time varies', () =>
  expectKey('horizontal', {
    device: 'mac/shared',
    switches: { ...on('blindPoint'), sampler: 'random-scalar' },
  }));

it.each(['m0', 'm3', 'm4'])('keygen-spa gives x on the %s', (cpu) =>
  expectKey('keygen-spa', { device: 'kem/keygen', cpu }),
);

it.each([{}, { model: 'bench' }])('verify-leak gets a tag accepted with %j', async (settings) => {
  expect(await attackDevice('verify-leak', { device: 'mac/shared', ...settings })).toMatchObject({
    success: true,
    forgery: { accepted: true },
  });
});

it.each([
  ['time', 'try-increment', 'false', true],
  ['time', 'try-increment', 'true', true],
  ['time', 'random-x', 'false', false],
  ['swaps', 'random-x', 'false', true],
  ['swaps', 'random-x', 'true', false],
  ['scalar', 'random-scalar', 'true', true],
  ['scalar', 'fouque-tibouchi', 'false', false],
])(
  'the %s of %s, with blinding %s, tells of the point: %s',
  async (watch, sampler, blindSampler, success) => {
    const settings = { device: 'mac/sampler', switches: { sampler, blindSampler }, traces: 100 };
    expect(await attackDevice('sampler-leak', settings, { options: { watch } })).toMatchObject({ success });
  },
);

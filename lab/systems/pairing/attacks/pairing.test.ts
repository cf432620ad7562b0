// The lessons run each of these attacks too. pairing.long.test.ts has the rest.
import { expect, it } from 'vitest';
import { expectedOutput } from '../../../testing/bn.ts';
import { attackDevice } from '../../../testing/attacks.ts';

it('pairing-cpa opens an intercepted message with the KEM’s key', async () => {
  const { key, truth, message } = await attackDevice('pairing-cpa', { device: 'kem/plain', seed: 4 });
  expect(key).toEqual(truth.key);
  expect(new TextDecoder().decode(message)).toMatch(/^Nobody solved/);
});

it('verify-leak reads the very tag that mcl gives, and no key', async () => {
  const { key, truth, forgery } = await attackDevice('verify-leak', { device: 'mac/plain', noise: 0.5 });
  expect([key, forgery.accepted]).toEqual([null, true]);
  expect(forgery.tag).toEqual(expectedOutput('mac', truth.key, new TextEncoder().encode(forgery.message)));
});

it.each([
  [{ traces: 1 }, /too few/],
  [{ traces: 70, inputs: 'fixed' }, /No guess stands out/],
  [{ traces: 10, window: 'sha256' }, /no product with a known factor/],
])('pairing-cpa with %j gives an explanation, no key and no NaN', async (settings, explanation) => {
  const step = await attackDevice('pairing-cpa', { device: 'mac/plain', ...settings }, { pace: 'all' });
  expect(step).toMatchObject({
    key: null,
    confirmed: false,
    explanation: expect.stringMatching(explanation),
  });
  expect(step.findings).toMatchObject([{ correlation: expect.toSatisfy(Number.isFinite) }]);
});

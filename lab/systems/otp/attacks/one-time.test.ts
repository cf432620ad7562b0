import { expect, it } from 'vitest';
import { attackDevice } from '../../../testing/attacks.ts';

it.each([
  ['read-twice', {}, {}, 1],
  ['read-twice', {}, { memory: 'late' }, 2],
  ['reuse', { reuseGarbling: 'true' }, {}, 2],
])('%s with %o and %o recovers the key, and confirms it', async (name, switches, options, tokens) => {
  const { key, confirmed, traces, truth } = await attackDevice(
    name,
    { device: 'otp/aes', switches, seed: 5 },
    { options },
  );
  expect({ key, confirmed, traces }).toEqual({ key: truth.key, confirmed: true, traces: tokens });
});

it.each([
  ['read-twice', { memory: 'sound' }, /refused a second query/],
  ['reuse', {}, /no table behaves as an AND/],
])('%s with %o gets nothing', async (name, options, reason) => {
  const { key, explanation } = await attackDevice(name, { device: 'otp/aes' }, { options });
  expect([key, explanation]).toEqual([null, expect.stringMatching(reason)]);
});

const onAdder = (holdOff) =>
  attackDevice('adaptive', { device: 'otp/adder', key: '0b', switches: { holdOff } });

it('without a hold-off, low outputs are read before the high inputs are chosen', async () => {
  const { success, findings } = await onAdder('none');
  expect(success).toBe(true);
  for (const row of findings) expect(row).toMatchObject({ y: (2 * 11) % 16, sum: 11 + 6, early: '001' });
});

it('with the paper’s hold-off, none can be read', async () => {
  const { success, findings } = await onAdder('key');
  expect([success, findings.map(({ early }) => early)]).toEqual([false, new Array(20).fill('???')]);
});

it('with the earlier one, what is read is right by chance', async () => {
  const { success, findings } = await onAdder('per-output');
  expect(success).toBe(false);
  // 60 tosses of a coin, to three standard deviations.
  expect(Math.abs(findings.reduce((sum, { right }) => sum + right, 0) - 30)).toBeLessThan(12);
});

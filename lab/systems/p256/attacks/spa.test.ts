import { expect, it } from 'vitest';
import { workspace } from '../../../../cli/testing/command.ts';
import { attackDevice } from '../../../testing/attacks.ts';

const KEY = '3f9a6c01d27e845b90c3fa17e6b2d4085a71ce39b04f62d8137ac5e90b8d2f46';
const BINARY = BigInt(`0x${KEY}`).toString(2);
const DOUBLINGS = BINARY.length - 1;
const ADDITIONS = BINARY.replaceAll('0', '').length - 1;

const { json } = workspace();

it('reads the key from a default capture, which is one trace', { tags: 'long' }, () => {
  expect(json(`capture p256/double-and-add --key ${KEY} --out one.npz`).traces).toBe(1);
  expect(json('attack spa one.npz')).toMatchObject({
    key: KEY,
    confirmed: true,
    traces: 1,
    findings: [{ doublings: DOUBLINGS, additions: ADDITIONS }],
  });
});

it('finds an addition after every doubling of always-add, and no bit', { tags: 'long' }, async () => {
  const { key, truth, findings } = await attackDevice('spa', { device: 'p256/always-add', key: KEY });
  expect([key, new Set(truth.ranks)]).toEqual([null, new Set([1.5])]);
  expect(findings).toEqual([{ doublings: DOUBLINGS, additions: DOUBLINGS }]);
});

it('finds uniform blocks of one length, and only counts them', async () => {
  const { key, findings, evidence } = await attackDevice('spa', { device: 'p256/uniform', key: KEY });
  expect([key, findings]).toEqual([null, [{ blocks: DOUBLINGS + ADDITIONS }]]);
  expect(new Set(evidence[0].y).size).toBe(1);
});

it('tells DBL+V from ADD by their values, and shows the bits as they come', async () => {
  const { key, confirmed, truth, steps } = await attackDevice(
    'spa',
    { device: 'p256/uniform', key: KEY },
    { options: { reads: 'values' }, pace: 'watched' },
  );
  expect([key, confirmed]).toEqual([truth.key, true]);
  const known = steps.map(({ bits }) => bits.toReversed().join('').replaceAll('-1', ''));
  expect(known.every((bits) => BINARY.padStart(256, '0').startsWith(bits))).toBe(true);
  expect(new Set(known).size).toBeGreaterThan(10);
});

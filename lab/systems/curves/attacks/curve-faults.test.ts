import { describe, expect, it } from 'vitest';
import { attackBy, expectBroken, expectStopped } from '../../../testing/curve-faults.ts';

it.each([
  'safe-error p256/always-add',
  'invalid-curve p256/double-and-add',
  'scalar-flip p256/uniform',
  'scalar-flip x25519/checked',
  'stuck-bit p256/uniform counter=true',
])('%s gives the key, step by step', { tags: 'long' }, async (line) => {
  const { steps } = await expectBroken(line);
  expect(steps.length).toBeGreaterThan(15);
  expect(steps.slice(0, -1).every(({ progress, key }) => progress < 1 && key === null)).toBe(true);
});

it.each([
  ['safe-error p256/uniform', /None of them met a dummy/],
  ['invalid-curve p256/double-and-add verifyEvery=ends', /a point of P-256 itself/],
  ['scalar-flip p256/uniform counter=true', /None of 16 outputs/],
  ['stuck-bit p256/uniform blindScalar=true', /other answer when repeated/],
])('%s fails', (line, reason) => expectStopped(line, reason));

it('sign-change reads 32 bits past both checks, and claims no key', { tags: 'long' }, async () => {
  const { truth, ...result } = await attackBy('sign-change p256/uniform counter=true');
  expect(result).toMatchObject({ success: true, key: null, confirmed: false });
  expect(truth.ranks).toEqual([...Array(224).fill(1.5), ...Array(32).fill(1)]);
});

describe.each(['safe-error', 'invalid-curve', 'scalar-flip', 'stuck-bit', 'sign-change'])('%s', (name) => {
  it('keeps to its budget of calls', async () => {
    expect(await attackBy(`${name} p256/double-and-add`, { traces: 2 })).toMatchObject({
      traces: 2,
      key: null,
      explanation: expect.stringMatching(/calls ran out after 2/),
    });
  });
});

// The fault attacks of docs/systems/x448.md.
import { describe, expect, it } from 'vitest';
import { attackBy, expectBroken, expectHighBits, expectStopped } from '../../../testing/curve-faults.ts';

describe.each(['safe-error x448/always-add', 'scalar-flip x448/ladder', 'stuck-bit x448/ladder'])(
  '%s',
  (line) => {
    it.each(['randomizePoint=false', 'randomizePoint=true flowCounter=true maskedSwap=true'])(
      'gives the key with %s',
      (switches) => expectBroken(`${line} ${switches}`),
    );

    it.each([1, 2, 3])('reads only the high bits under a 64-bit blind, with seed %i', (seed) =>
      expectHighBits(`${line} blindBits=64 randomizePoint=${seed === 3}`, { seed }),
    );

    it('is stopped by a 256-bit blind', () =>
      expectStopped(`${line} blindBits=256`, /scalar (is|may be) blinded/));
  },
);

it.each([
  'scalar-flip x448/always-add',
  'scalar-flip x448/ladder --flips=2',
  'stuck-bit x448/always-add',
  'scalar-flip x448/ladder blindBits=64 --strike=key',
  'scalar-flip x448/ladder blindBits=256 randomizePoint=true flowCounter=true maskedSwap=true --strike=key',
  'scalar-flip x448/ladder --strike=key',
  'stuck-bit x448/ladder blindBits=64 randomizePoint=true --strike=key',
  'stuck-bit x448/always-add blindBits=256 --strike=key',
  'stuck-bit p256/uniform blindScalar=true --strike=key',
  'scalar-flip p256/uniform blindScalar=true --strike=key',
])('%s gives the key', (line) => expectBroken(line));

it('pairs of flips read the high bits too', () =>
  expectHighBits('scalar-flip x448/always-add blindBits=64 --flips=2'));

it.each([
  ['safe-error x448/ladder blindBits=64 maskedSwap=true field=c', /None of them met a dummy/],
  ['scalar-flip p256/uniform blindScalar=true counter=true --strike=key', /None of 16 outputs/],
])('%s fails', (line, reason) => expectStopped(line, reason));

it('keeps to its budget while it looks for the end of a blind', async () => {
  const { traces } = await attackBy('stuck-bit x448/ladder blindBits=64');
  expect(await attackBy('stuck-bit x448/ladder blindBits=64', { traces: traces - 5 })).toMatchObject({
    traces: traces - 5,
    explanation: expect.stringMatching(/calls ran out/),
  });
});

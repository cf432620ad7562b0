// The cross-correlation rows of docs/systems/x448.md.
import { describe, expect, it } from 'vitest';
import { workspace } from '../../../../cli/testing/command.ts';
import { attackBy, expectBroken, expectHighBits, expectStopped } from '../../../testing/curve-faults.ts';

const { json } = workspace();

const OTHERS = 'randomizePoint=true maskedSwap=true flowCounter=true';

describe.each(['cross-correlation x448/always-add', 'cross-correlation x448/ladder'])('%s', (line) => {
  it.each([
    '--correlate=across',
    `${OTHERS} --correlate=across`,
    '--correlate=within',
    'blindBits=64 --correlate=within',
    `blindBits=256 ${OTHERS} --correlate=within`,
  ])('gives the key with %s', (words) => expectBroken(`${line} ${words}`));

  it.each([1, 2])('reads only the high bits across a 64-bit blind, with seed %i', (seed) =>
    expectHighBits(`${line} blindBits=64 randomizePoint=${seed === 2}`, { seed }),
  );

  it('reads nothing across a 256-bit blind', async () => {
    const { truth } = await expectStopped(`${line} blindBits=256`, /^3 of the key’s 448 bits.*Blinding/);
    expect(truth.ranks.filter((rank) => rank === 1)).toHaveLength(3);
  });
});

it.each([{ cpu: 'm3' }, { model: 'bench' }, { noise: 0 }, { jitter: 8 }])(
  'gives the key with %o',
  (settings) => expectBroken('cross-correlation x448/ladder', settings),
);

it('needs many traces where the noise is too great for one', async () => {
  const within = await attackBy('cross-correlation x448/ladder --correlate=within', { noise: 5 });
  expect(within).toMatchObject({ key: null, explanation: expect.stringMatching(/noise leaves/) });
  await expectBroken('cross-correlation x448/ladder', { noise: 5 });
});

it('says when the noise hides every collision', () =>
  expectStopped('cross-correlation x448/ladder', /none of .* pairs/, { noise: 16 }));

it('says when the window is too short', async () => {
  const { explanation } = await attackBy('cross-correlation x448/ladder', { window: '0:50000' });
  expect(explanation).toMatch(/Record the whole loop/);
});

it('works from a file of one trace', () => {
  json('capture x448/always-add --seed 1 --set blindBits=256 --out one.npz');
  expect(json('attack cross-correlation one.npz')).toMatchObject({ confirmed: true, traces: 1 });
});

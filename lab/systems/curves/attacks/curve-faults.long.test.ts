import { expect, it } from 'vitest';
import { attackBy, expectBroken, expectStopped } from '../../../testing/curve-faults.ts';

it.each([
  'safe-error p256/always-add coordinates=jacobian counter=index',
  'safe-error p256/always-add verifyEvery=4 counter=true onAlarm=recompute',
  'safe-error p256/always-add blindPoint=true randomizePoint=true',
  'invalid-curve p256/double-and-add --route=point',
  'invalid-curve p256/double-and-add --route=parameter',
  'invalid-curve p256/always-add coordinates=jacobian randomizePoint=true --route=parameter',
  'invalid-curve p256/uniform verifyEvery=0 counter=true --route=point',
  'scalar-flip x25519/ladder',
  'scalar-flip p256/double-and-add verifyEvery=random randomizePoint=true',
  'scalar-flip p256/uniform counter=weight --flips=2',
  'scalar-flip x25519/checked counter=weight onAlarm=stop --flips=2',
  'stuck-bit p256/uniform counter=true verifyEvery=random onAlarm=recompute blindPoint=true',
  'stuck-bit x25519/checked counter=true',
  'sign-change p256/uniform counter=true --reach=all',
])('%s gives the key', (line) => expectBroken(line));

it.each([
  ['safe-error p256/double-and-add', /None of them met a dummy/],
  ['safe-error p256/uniform coordinates=jacobian verifyEvery=0', /None of them met a dummy/],
  ['safe-error p256/uniform onAlarm=recompute', /None of them met a dummy/],
  ['safe-error p256/always-add blindScalar=true', /other answer when repeated/],
  ['safe-error p256/always-add verifyEvery=1 onAlarm=erase', /erased its key/],
  ['invalid-curve p256/uniform', /a point of P-256 itself/],
  ['invalid-curve p256/double-and-add verifyEvery=ends onAlarm=stop --route=point', /zeros/],
  ['invalid-curve p256/double-and-add verifyEvery=16 --route=parameter', /a point of P-256 itself/],
  ['invalid-curve p256/double-and-add blindScalar=true', /do not join/],
  ['invalid-curve p256/double-and-add blindPoint=true', /neither/],
  ['scalar-flip p256/uniform counter=weight', /None of 16 outputs/],
  ['scalar-flip p256/uniform counter=index --flips=2', /None of 32 outputs/],
  ['scalar-flip p256/uniform counter=true --flips=2', /None of 32 outputs/],
  ['scalar-flip p256/uniform blindScalar=true', /read otherwise the second time/],
  ['scalar-flip p256/uniform blindPoint=true', /None of 16 outputs/],
  ['scalar-flip x25519/ladder counter=true onAlarm=recompute', /the right output/],
  ['scalar-flip x25519/checked counter=true onAlarm=stop', /zeros/],
  ['stuck-bit x25519/checked counter=true onAlarm=erase', /erased its key/],
  ['sign-change p256/uniform blindScalar=true', /No sign change/],
  ['sign-change p256/always-add blindPoint=true', /No sign change/],
])('%s fails', (line, reason) => expectStopped(line, reason));

it.each([
  'double-and-add verifyEvery=4',
  'always-add coordinates=jacobian',
  'uniform verifyEvery=4 counter=index',
])('sign-change on p256/%s finds the top of a key with leading zeros', async (variant) => {
  const { explanation } = await attackBy(`sign-change p256/${variant}`, { key: '05c3a19e'.repeat(8) });
  expect(explanation).toMatch(/^The key begins 05c3a19e\./);
});

it.each([
  ['1', 'safe-error p256/always-add'],
  ['9d2c5680', 'safe-error p256/always-add verifyEvery=4'],
  ['ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632550', 'stuck-bit p256/double-and-add'],
  ['100', 'scalar-flip p256/uniform'],
])('the edge key %s falls to %s', (key, line) => expectBroken(line, { key: key.padStart(64, '0') }));

it.each(['m3', 'm4'])('safe-error finds its aim on the %s too', (cpu) =>
  expectBroken('safe-error p256/always-add', { cpu }),
);

it.each(['scalar-flip p256/double-and-add', 'invalid-curve p256/double-and-add --route=point'])(
  '%s tries again when the glitcher misses',
  (line) => expectBroken(line, { faultSuccess: 0.7 }),
);

it('the counter stops scalar-flip on the uniform code, and yet the times of its calls spell out the bits', async () => {
  const { confirmed, evidence, truth } = await attackBy('scalar-flip p256/uniform counter=true onAlarm=stop');
  const { x: positions, y: extraCycles } = evidence[1];
  expect([confirmed, positions.length]).toEqual([false, 16]);
  expect(Array.from(extraCycles, (extra) => Number(extra < 0))).toEqual(
    Array.from(positions, (at) => truth.targets[at]),
  );
});

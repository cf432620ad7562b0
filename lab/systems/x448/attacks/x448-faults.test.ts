import { expect, it } from 'vitest';
import { expectBroken, expectHighBits, expectStopped } from '../../../testing/curve-faults.ts';
import { isOn } from '../../curves/affine.ts';
import { X448_FIRMWARE } from '../curve.ts';

it('has X448’s base point on its curve', () => {
  expect(isOn(X448_FIRMWARE.curve, X448_FIRMWARE.base)).toBe(true);
});

it('safe-error gives the key of x448/always-add, step by step', { tags: 'long' }, async () => {
  expect((await expectBroken('safe-error x448/always-add')).steps.length).toBeGreaterThan(50);
});

it('safe-error finds no dummy in x448/ladder', () =>
  expectStopped('safe-error x448/ladder', /None of them met a dummy/));

it('scalar-flip reads the bits that a 64-bit blind leaves', () =>
  expectHighBits('scalar-flip x448/ladder blindBits=64'));

it('scalar-flip is stopped by a 256-bit blind', () =>
  expectStopped('scalar-flip x448/ladder blindBits=256', /read otherwise the second time/));

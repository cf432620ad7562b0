import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const CALLS = 2;

export const attack = defineAttack({
  name: 'doubling',
  title: 'Doubling attack',
  summary: 'sends P and 2P, and reads a 0 wherever the two calls double the same numbers',
  fits: ofKind('p256'),
  breaks: { device: 'p256/always-add', switches: { coordinates: 'affine' } },
  active: true,
  part: 'start',
  traces: CALLS,
  options: {},
});

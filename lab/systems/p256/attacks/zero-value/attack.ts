import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { REACH } from '../../reach.ts';

export const attack = defineAttack({
  name: 'zero-value',
  title: 'Zero-value point',
  summary:
    'chooses points that make a coordinate 0 if a guess is right, which random coordinates cannot hide',
  fits: ofKind('p256'),
  breaks: { device: 'p256/uniform' },
  active: true,
  part: 'start',
  traces: 1000,
  options: { reach: REACH },
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { REACH } from '../../reach.ts';

export const attack = defineAttack({
  name: 'sign-change',
  title: 'Sign change',
  summary: 'negates the running point, which stays on the curve, and reads the key from the top',
  fits: ofKind('p256'),
  breaks: { device: 'p256/uniform' },
  active: true,
  part: 'start',
  traces: 1000,
  options: { reach: REACH },
});

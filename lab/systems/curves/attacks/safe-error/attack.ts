import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'safe-error',
  title: 'Safe error',
  summary: 'spoils each bit’s addition, and sees whether the result needed it',
  fits: ofKind('p256', 'x448'),
  breaks: { device: 'p256/always-add' },
  active: true,
  part: 'start',
  traces: 1000,
  options: {},
});

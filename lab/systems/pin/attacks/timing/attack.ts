import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'timing',
  title: 'Timing',
  summary: 'finds a PIN digit by digit, from how long each try takes',
  fits: ofKind('pin'),
  fitsAnyCode: true,
  breaks: { device: 'pin/early-exit' },
  active: true,
  part: 'start',
  traces: 1000,
  options: {},
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'pin-cpa',
  title: 'Correlation on a PIN',
  summary: 'correlation power analysis of a PIN check, from random tries',
  fits: ofKind('pin'),
  fitsAnyCode: true,
  isUsual: true,
  breaks: { device: 'pin/constant-time' },
  part: 'start',
  traces: 10_000,
  options: {},
});

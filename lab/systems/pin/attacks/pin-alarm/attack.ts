import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'pin-alarm',
  title: 'Ask the alarm',
  summary: 'clears one comparison part-way, so that the alarm tells whether the digits after that are right',
  fits: ofKind('pin'),
  breaks: { device: 'pin/hardened' },
  active: true,
  takesNoTraces: true,
  traces: 1000,
  options: {},
});

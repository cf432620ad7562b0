import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'loop-abort',
  title: 'Loop abort',
  summary: 'end the loop early with a fault, and find the few bits that give the point it returns',
  fits: ofKind('x448'),
  breaks: { device: 'x448/ladder' },
  active: true,
  part: 'start',
  traces: 300,
  options: {},
});

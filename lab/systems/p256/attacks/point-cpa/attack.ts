import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'point-cpa',
  title: 'CPA on the running point',
  summary: 'guesses a scalar bit by bit, and correlates the point that each guess predicts',
  fits: ofKind('p256'),
  breaks: { device: 'p256/uniform' },
  part: 'start',
  traces: 32,
  options: {},
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'abort-parity',
  title: 'Loop abort on x = 1',
  summary:
    'sends a point of order 4 and ends the loop early, so that the output is the last bit that it took',
  fits: ofKind('x448'),
  breaks: { device: 'x448/ladder' },
  active: true,
  part: 'start',
  traces: 1000,
  options: {},
});

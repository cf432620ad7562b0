import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'invalid-curve',
  title: 'Invalid curve',
  summary: 'moves the computation to weak curves, where logarithms are easy',
  fits: ofKind('p256'),
  breaks: { device: 'p256/double-and-add' },
  active: true,
  part: 'start',
  traces: 1000,
  options: {
    route: choice(
      ['chosen', 'point', 'parameter'],
      'send a bad point, or fault a good point or the curve’s parameter',
      {
        label: 'Way to a weak curve',
        words: {
          chosen: 'send a bad point',
          point: 'fault a good point',
          parameter: 'fault the curve’s parameter',
        },
      },
    ),
  },
});

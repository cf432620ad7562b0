import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { CORRELATE_WORDING } from '../../../curves/options.ts';

export const attack = defineAttack({
  name: 'ladder-cpa',
  title: 'CPA on the ladder',
  summary:
    'guess one bit at a time, compute the point that it would double, and look for that point in the power',
  fits: ofKind('x448'),
  isUsual: true,
  breaks: { device: 'x448/ladder' },
  expects: 'x448/ladder',
  part: 'start',
  traces: 50,
  options: {
    correlate: choice(
      ['across', 'within'],
      'across several traces, or within one (the default with fewer than 3)',
      CORRELATE_WORDING,
    ),
  },
});

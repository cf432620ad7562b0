import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { CORRELATE_WORDING, FEWEST_STEADY } from '../../../curves/options.ts';

export const attack = defineAttack({
  name: 'cross-correlation',
  title: 'Cross-correlation',
  summary: 'correlate each step’s samples with the next step’s, to see which point it took up',
  fits: ofKind('x448'),
  breaks: { device: 'x448/always-add' },
  part: 'start',
  traces: 50,
  options: {
    correlate: choice(
      ['across', 'within'],
      `across several traces, or within one (the default with fewer than ${FEWEST_STEADY})`,
      CORRELATE_WORDING,
    ),
  },
});

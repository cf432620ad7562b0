import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'spa',
  title: 'Simple power analysis',
  summary: 'reads a scalar from one trace, by telling doublings from additions',
  fits: ofKind('p256'),
  isUsual: true,
  breaks: { device: 'p256/double-and-add' },
  part: 'start',
  traces: 1,
  options: {
    reads: choice(['shapes', 'values'], 'the length and shape of operations, or the values in them too', {
      label: 'What it reads',
      words: { shapes: 'the shapes of operations', values: 'their shapes and values' },
    }),
  },
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'swap',
  title: 'Reading the swaps',
  summary: 'see in each step of a ladder whether it exchanged its two points, and so read the scalar',
  fits: ofKind('x25519', 'x448'),
  isUsual: true,
  breaks: { device: 'x448/ladder' },
  expects: 'x448/ladder',
  part: 'start',
  traces: 100,
  options: {
    read: choice(
      ['one-trace', 'averaged', 'operands'],
      'the swap’s mask in one trace or in the average of many, or its operands in one trace',
      {
        label: 'What it reads',
        words: {
          'one-trace': 'the mask, in one trace',
          averaged: 'the mask, in the mean trace',
          operands: 'the operands, in one trace',
        },
      },
    ),
  },
});

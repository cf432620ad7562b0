import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'low-order',
  title: 'A point of low order',
  summary: 'sends a point of order 4, whose products of zero mark the steps that swap',
  fits: ofKind('x25519', 'x448'),
  breaks: {
    device: 'x448/ladder',
    switches: { randomizePoint: 'true', blindBits: '256', flowCounter: 'true', maskedSwap: 'true' },
  },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 4,
  options: {
    point: choice(['one', 'minus-one'], 'the x to send. One is on the curve, and the other on its twist', {
      label: 'Point to send',
      words: { one: 'x = 1', 'minus-one': 'x = −1' },
    }),
  },
});

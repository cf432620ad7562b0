import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'point-fault',
  title: 'Fault the ladder’s point',
  summary:
    'flips a bit of the input a few steps before the end, and finds the bits that give the faulty output',
  fits: ofKind('x25519'),
  breaks: { device: 'x25519/ladder' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 300,
  options: {},
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'dfa',
  title: 'Differential fault analysis',
  summary: 'finds an AES key from a few outputs that were glitched in a late round',
  fits: ofKind('aes'),
  fitsAnyCode: true,
  breaks: { device: 'aes/plain' },
  active: true,
  traces: 200,
  options: { round: choice([8, 9, 7, 10], 'the round of AES to glitch', { label: 'Round to glitch' }) },
});

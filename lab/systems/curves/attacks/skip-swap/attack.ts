import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'skip-swap',
  title: 'Skip a swap',
  summary: 'skips each of a ladder’s swaps in turn, and sees whether the result needed it',
  fits: ofKind('x25519', 'x448'),
  breaks: { device: 'x25519/checked', switches: { counter: 'true' } },
  active: true,
  part: 'start',
  traces: 1000,
  options: {},
});

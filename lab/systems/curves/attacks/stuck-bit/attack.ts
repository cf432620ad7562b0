import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { STRIKE } from '../../options.ts';

export const attack = defineAttack({
  name: 'stuck-bit',
  title: 'Stuck bit',
  summary: 'forces each bit of the scalar to 0, and sees whether that changed anything',
  fits: ofKind('p256', 'x25519', 'x448'),
  breaks: { device: 'p256/uniform' },
  active: true,
  part: 'start',
  traces: 1000,
  options: { strike: STRIKE },
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'horizontal',
  title: 'CPA within one pairing',
  summary: 'finds each share from all the lines of its Miller loop, in a single trace',
  fits: ofKind('mac', 'mac-verifier', 'kem'),
  breaks: { device: 'mac/shared' },
  traces: 1,
  options: {},
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'keygen-spa',
  title: 'SPA on key generation',
  summary: 'reads the scalars of both shares from one trace, and adds them',
  fits: ofKind('kem-keygen'),
  isUsual: true,
  breaks: { device: 'kem/keygen' },
  part: 'start',
  traces: 1,
  options: {},
});

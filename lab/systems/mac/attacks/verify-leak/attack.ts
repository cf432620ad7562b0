import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'verify-leak',
  title: 'Leak the verifier’s tag',
  summary: 'offers wrong tags, and reads the right one from the power of the comparison',
  fits: ofKind('mac', 'mac-verifier'),
  breaks: { device: 'mac/shared' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 1000,
  options: {},
});

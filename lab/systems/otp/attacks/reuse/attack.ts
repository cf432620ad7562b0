import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';

export const attack = defineAttack({
  name: 'reuse',
  title: 'Two tokens, one garbling',
  summary: 'asks two tokens for opposite labels of one wire, in case the sender has garbled only once',
  fits: ofKind('otp-aes'),
  breaks: { device: 'otp/aes', switches: { reuseGarbling: 'true' } },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 2,
  options: {},
});

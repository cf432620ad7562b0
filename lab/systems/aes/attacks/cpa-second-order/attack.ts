import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { MOST_AES_SAMPLES } from '../../devices.ts';

export const attack = defineAttack({
  name: 'cpa-second-order',
  title: 'Second-order CPA',
  summary: 'correlation of products of two samples, against masked AES',
  fits: ofKind('aes'),
  fitsAnyCode: true,
  breaks: { device: 'aes/masked' },
  part: 'start',
  traces: 20_000,
  mostSamples: MOST_AES_SAMPLES,
  options: {},
});

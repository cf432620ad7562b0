import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { HYPOTHESIS_OPTION } from '../../../../techniques/guessing/options.ts';
import { MOST_AES_SAMPLES } from '../../devices.ts';

export const attack = defineAttack({
  name: 'template',
  title: 'Templates',
  summary: 'Gaussian templates of the first round of AES, learnt on a second device',
  fits: ofKind('aes'),
  fitsAnyCode: true,
  breaks: { device: 'aes/plain' },
  part: 'start',
  traces: 2000,
  mostSamples: MOST_AES_SAMPLES,
  options: { hypothesis: HYPOTHESIS_OPTION },
});

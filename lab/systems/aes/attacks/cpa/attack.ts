import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { HYPOTHESIS_OPTION } from '../../../../techniques/guessing/options.ts';
import { MOST_AES_SAMPLES } from '../../devices.ts';

export const attack = defineAttack({
  name: 'cpa',
  title: 'Correlation (CPA)',
  summary: 'correlation power analysis of the first round of AES',
  fits: ofKind('aes', 'otp-aes'),
  fitsAnyCode: true,
  isUsual: true,
  breaks: { device: 'aes/plain' },
  takesPrediction: true,
  part: 'start',
  traces: 10_000,
  mostSamples: MOST_AES_SAMPLES,
  options: {
    hypothesis: HYPOTHESIS_OPTION,
    intermediate: choice(['sbox', 'xor'], 'predict the S-box’s output, or its input', {
      label: 'Value to predict',
      words: { sbox: 'the S-box’s output', xor: 'the S-box’s input' },
    }),
  },
});

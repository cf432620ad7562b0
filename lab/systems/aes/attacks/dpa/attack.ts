import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { HYPOTHESIS_OPTION } from '../../../../techniques/guessing/options.ts';
import { MOST_AES_SAMPLES } from '../../devices.ts';

export const attack = defineAttack({
  name: 'dpa',
  title: 'Difference of means (DPA)',
  summary: 'differential power analysis of the first round of AES',
  fits: ofKind('aes', 'otp-aes'),
  fitsAnyCode: true,
  breaks: { device: 'aes/plain' },
  part: 'start',
  traces: 10_000,
  mostSamples: MOST_AES_SAMPLES,
  options: {
    hypothesis: HYPOTHESIS_OPTION,
    bit: choice(
      ['all', 0, 1, 2, 3, 4, 5, 6, 7],
      'the bit that sorts the traces, or the mean over all eight',
      { label: 'Bit that sorts the traces', words: { all: 'each of the eight in turn' } },
    ),
  },
});

import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { HYPOTHESIS_OPTION, HYPOTHESIS_WORDING } from '../../../../techniques/guessing/options.ts';
import { MOST_AES_SAMPLES } from '../../devices.ts';

export const attack = defineAttack({
  name: 'cpa-last-round',
  title: 'Last-round CPA',
  summary: 'correlation power analysis of the last round of AES, from its outputs',
  fits: ofKind('aes'),
  fitsAnyCode: true,
  breaks: { device: 'aes/plain' },
  part: 'end',
  traces: 10_000,
  mostSamples: MOST_AES_SAMPLES,
  options: {
    hypothesis: choice(
      ['weight', 'distance', 'hardware'],
      `${HYPOTHESIS_OPTION.help}; or, in the last round, those that flip in hardware’s state`,
      HYPOTHESIS_WORDING,
    ),
  },
});

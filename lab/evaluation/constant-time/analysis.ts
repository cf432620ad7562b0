import { SECRET_ARGUMENTS } from '../../../emulator/taint/secrets.ts';
import { defineAnalysis } from '../../core/analysis.ts';
import { takesInput } from '../../core/experiment.ts';
import { choice, textOption } from '../../core/options.ts';

export const constantTime = defineAnalysis({
  name: 'constant-time',
  title: 'Constant-time check',
  summary: 'follow the secrets to each branch, address or variable-time instruction that they reach',
  fits: (device) => takesInput(device) && !device.oneTime,
  fitsAnyCode: true,
  active: true,
  takesNoTraces: true,
  takesInput: true,
  options: {
    vary: choice(SECRET_ARGUMENTS, 'follow only this secret (default: all of them)', {
      label: 'Secret to follow',
      unset: 'every secret',
      words: {
        input: 'the input',
        key: 'the key',
        random: 'fresh random numbers',
        once: 'numbers that are drawn once',
      },
    }),
    allow: {
      ...textOption('place', [], 'a function, or FILE:LINE, whose findings are listed and fail nothing', {
        label: 'Findings to allow, a place to a line',
      }),
      example: 'parse_header\ncheck.c:42',
      isRepeatable: true,
    },
  },
});

// Correlation power analysis from the other end, which needs only the outputs. The last round has no
// mix_columns, so one output byte and one byte of the last round key give one input of the S-box.
import type { Attack } from '../attack.ts';
import type { GuessesStep } from '../attacker/steps.ts';
import { aesSecret, isAes } from './shared/aes.ts';
import { correlating } from './shared/correlating.ts';
import { guessParts } from './shared/guessing.ts';
import {
  HYPOTHESIS_OPTION,
  leakingBytes,
  predictionHelpers,
  predictsDistance,
  weightOf,
} from './shared/predictions.ts';

export const attack: Attack<GuessesStep> = {
  name: 'cpa-last-round',
  title: 'Last-round CPA',
  summary: 'correlation power analysis of the last round of AES, from its outputs',
  fits: isAes,
  part: 'end',
  traces: 10_000,
  options: { hypothesis: HYPOTHESIS_OPTION },
  async *run(context) {
    const secret = await aesSecret('cpa-last-round', context.bench, 'last-round-key');
    const distance = predictsDistance(context);
    const table = leakingBytes((await predictionHelpers()).invSbox, distance).map(weightOf);
    const bits = distance ? 'that flip when output ^ guess replaces' : 'set in';
    const predicted = `The power follows the number of bits ${bits} invSbox[output ^ guess].`;
    yield* guessParts(context, secret, correlating(context, table, predicted));
  },
};

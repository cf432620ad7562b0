// Correlation power analysis of AES's first round. For each key byte and each of its 256 values,
// predict what the device leaks in each trace. The right guess is the one whose predictions rise and
// fall with some sample.
import { UserError } from '../../../../../common/errors.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { correlating } from '../../../../techniques/guessing/correlating.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import {
  BYTE_VALUES,
  leakingWeights,
  predictsDistance,
  tableOf,
} from '../../../../techniques/guessing/predictions.ts';
import { describeSboxBits, predictionHelpers } from '../../predictions.ts';
import { aesSecret } from '../../secret.ts';
import type { attack } from './attack.ts';

/** What is predicted to leak, as a table and in words. */
async function predictionOf(context: AttackContext<typeof attack>): Promise<[Float64Array, string]> {
  if (context.prediction)
    return [
      tableOf(context.prediction),
      'The power follows your own prediction from the input byte and the guess.',
    ];
  const distance = predictsDistance(context);
  if (context.options.intermediate !== 'xor') {
    const { sbox } = await predictionHelpers();
    return [leakingWeights(sbox, distance), `The power follows the number of ${describeSboxBits(distance)}.`];
  }
  if (distance)
    throw new UserError(
      'The distance from input to input XOR key is the same in every trace. Use the weight hypothesis.',
    );
  return [
    Float64Array.from(BYTE_VALUES, weightOfWord),
    'The power follows the number of bits set in input ^ guess.',
  ];
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  const secret = await aesSecret('cpa', context.target);
  const [table, predicted] = await predictionOf(context);
  yield* guessParts(context, secret, correlating(context, secret.size, table, predicted));
}

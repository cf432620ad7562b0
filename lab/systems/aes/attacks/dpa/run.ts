// Differential power analysis of AES's first round. A guess at a key byte predicts the bits of the S-box's output.
import type { GuessesStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { differencing } from '../../../../techniques/guessing/differencing.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import { leakingBytes, predictsDistance } from '../../../../techniques/guessing/predictions.ts';
import { describeSboxBits, predictionHelpers } from '../../predictions.ts';
import { aesSecret } from '../../secret.ts';
import type { attack } from './attack.ts';

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  const secret = await aesSecret('dpa', context.target);
  const { bit = 'all' } = context.options;
  const distance = predictsDistance(context);
  const { sbox } = await predictionHelpers();
  const predicted = `Of the ${describeSboxBits(distance)}, ${bit === 'all' ? 'each' : `bit ${bit}`} sorts the traces into two piles whose mean power differs.`;
  yield* guessParts(
    context,
    secret,
    differencing(context, secret.size, leakingBytes(sbox, distance), bit, predicted),
  );
}

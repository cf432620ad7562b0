// Second-order correlation power analysis of AES's first round, against a mask on the S-box's output.
import type { GuessesStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import { leakingWeights } from '../../../../techniques/guessing/predictions.ts';
import { combiningPairs } from '../../../../techniques/guessing/second-order.ts';
import { predictionHelpers } from '../../predictions.ts';
import { aesSecret } from '../../secret.ts';

const NO_PAIR =
  'This window may not show the weights of both a masked S-box output and its mask, jitter may have moved them from trace to trace, or their product may be too faint to show yet.';

export async function* run(context: AttackContext): AsyncGenerator<GuessesStep, void> {
  const secret = await aesSecret('cpa-second-order', context.target);
  const { sbox } = await predictionHelpers();
  const predicted =
    'The product of two centred points falls as the number of bits set in sbox(input ^ guess) rises.';
  yield* guessParts(
    context,
    secret,
    combiningPairs(context, secret.size, leakingWeights(sbox, false), predicted, NO_PAIR),
  );
}

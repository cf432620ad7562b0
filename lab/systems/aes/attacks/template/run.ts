// A template attack on the S-box outputs of AES's first round, profiled on a second device with a chosen key.
import { UserError } from '../../../../../common/errors.ts';
import { fromHex } from '../../../../../common/hex.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import { leakingWeights, predictsDistance } from '../../../../techniques/guessing/predictions.ts';
import { learnTemplates, matching } from '../../../../techniques/guessing/templates.ts';
import { describeSboxBits, predictionHelpers } from '../../predictions.ts';
import { aesSecret } from '../../secret.ts';
import type { attack } from './attack.ts';

/** The second device's key. Any would do; this is FIPS 197's example. */
const OWN_KEY = fromHex('2b7e151628aed2a6abf7158809cf4f3c', 'The key');

/** The rarest weights come once in 256 traces, so each is seen about 20 times. */
const PROFILE_TRACES = 5000;

const NOTHING_LEARNT =
  'On the second device no sample follows the S-box’s output, as under a mask, so the templates hold only noise.';

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  const { target, statistics } = context;
  const secret = await aesSecret('template', target);
  if (!target.secondDevice) {
    throw new UserError(
      'template needs a second device to put its own key in. Give one of LeakLab’s devices, a file captured from one, or firmware with a key:16 argument.',
    );
  }
  const own = await target.secondDevice.open({ key: OWN_KEY, traces: PROFILE_TRACES });
  if (own.inputSize < secret.size)
    throw new UserError(
      `The profiling set needs the ${secret.size} input bytes of each trace, and there are ${own.inputSize}.`,
    );

  const distance = predictsDistance(context);
  const { sbox } = await predictionHelpers();
  const table = leakingWeights(sbox, distance);
  const matchers = await learnTemplates(own, OWN_KEY.subarray(0, secret.size), statistics, table);
  const predicted = `The trace looks as the second device’s did, for the same number of ${describeSboxBits(distance)}.`;
  yield* guessParts(context, secret, matching(target, matchers, table, predicted, NOTHING_LEARNT));
}

// Correlation power analysis from the other end, which needs only the outputs. The last round has no
// mix_columns, so one output byte and one byte of the last round key give one input of the S-box.
import { sumOf } from '../../../../../common/arrays.ts';
import { Correlation } from '../../../../../wasm/analysis/kernels.ts';
import { BLOCK } from '../../../../../wasm/crypto/aes/aes.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import { memoryLimit } from '../../../../platform/memory.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { correlating } from '../../../../techniques/guessing/correlating.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import { leakingWeights, predictsDistance } from '../../../../techniques/guessing/predictions.ts';
import type { Scorer, Scores } from '../../../../techniques/guessing/scorer.ts';
import type { Rating } from '../../../../techniques/guessing/standing.ts';
import { predictionHelpers } from '../../predictions.ts';
import { aesSecret } from '../../secret.ts';
import type { attack } from './attack.ts';
import { overwritingState } from './hardware.ts';

const HARDWARE_FITS = 'The hardware hypothesis fits these traces better than the weight does.';
const NEITHER_FITS =
  'Neither the weight nor the hardware hypothesis fits. The window or the alignment may be wrong, the device may be protected, as by a mask, or its leak may be too faint to show yet.';
const HARDWARE_UNTRIED =
  'These traces are too long to try two hypotheses at once. If they are of AES in hardware, choose the hardware hypothesis. Otherwise the window or the alignment may be wrong, or the leak masked or faint.';

const evidenceIn = ({ parts }: Scores<Rating>): number =>
  sumOf(parts.map(({ logLikelihoods }) => Math.max(...logLikelihoods)));

/** Scores both ways, and goes by the one whose leaders fit better. A device leaks in one way at all its bytes. */
function betterOf(software: Scorer, hardware: Scorer): Scorer {
  let isHardware = false;
  return {
    ...hardware,
    get predicted() {
      return (isHardware ? hardware : software).predicted;
    },
    async add(batch, labels) {
      await software.add(batch, labels);
      await hardware.add(batch, labels);
    },
    async score(look) {
      const [asSoftware, asHardware] = await Promise.all([software.score(look), hardware.score(look)]);
      isHardware = evidenceIn(asHardware) > evidenceIn(asSoftware);
      const scores = isHardware ? asHardware : asSoftware;
      return { ...scores, causes: NEITHER_FITS, choice: isHardware ? HARDWARE_FITS : undefined };
    },
    predict: (label, guess) =>
      isHardware ? hardware.predict(label, guess) : software.predict(label & 0xff, guess),
  };
}

async function scorerFor(context: AttackContext<typeof attack>): Promise<Scorer> {
  const { target, options } = context;
  const { invSbox } = await predictionHelpers();
  if (options.hypothesis === 'hardware') return overwritingState(context, invSbox);

  const distance = predictsDistance(context);
  const table = leakingWeights(invSbox, distance);
  const predicted = `The power follows the number of bits ${distance ? 'that flip when output ^ guess replaces' : 'set in'} invSbox(output ^ guess).`;
  const software = (rivals: number): Scorer => correlating(context, BLOCK, table, predicted, rivals);
  if ((options.hypothesis ?? context.hypothesis) !== undefined) return software(1);

  // Nothing says what kind of device these traces are from.
  if (2 * Correlation.bytesPerSample(BLOCK) * target.sampleCount <= memoryLimit().bytes)
    return betterOf(software(2), overwritingState(context, invSbox, 2));
  const alone = software(1);
  return { ...alone, score: async (look) => ({ ...(await alone.score(look)), causes: HARDWARE_UNTRIED }) };
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  const secret = await aesSecret('cpa-last-round', context.target, 'last-round-key');
  yield* guessParts(context, secret, await scorerFor(context));
}

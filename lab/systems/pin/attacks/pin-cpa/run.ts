// Correlation power analysis of a PIN check that takes a constant time. It still computes
// typed ^ pin for each digit, and the power follows the weight of that. There are two traps:
// - Loading a typed digit leaks its own weight, which is just what the guess 0 predicts. So the one
//   sample that suits 0 best is set aside. If the digit really is 0, the XOR is left to show it.
// - 6 and 9 differ in all four bits, as do 7 and 8, so each predicts the other's mirror image. The
//   sign of the correlation tells them apart, and the loads show which sign means "more bits".
import { columnOf, itemAt, sumOf, upTo } from '../../../../../common/arrays.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import type { Session, Target } from '../../../../core/target.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { logLikelihoodOf } from '../../../../techniques/guessing/correlating.ts';
import { guessParts, requireKnown } from '../../../../techniques/guessing/guessing.ts';
import { BYTE_VALUES } from '../../../../techniques/guessing/predictions.ts';
import {
  firstLeader,
  leadersOf,
  type Scorer,
  type SecretParts,
} from '../../../../techniques/guessing/scorer.ts';
import { type Look, type Rating, thresholdFor } from '../../../../techniques/guessing/standing.ts';
import { indexOfGreatest } from '../../../../techniques/vectors.ts';
import { describeAccepted, DIGITS, isAccepted, PIN_LENGTH } from '../../secret.ts';

/**
 * A sample can be the load only if 0 does at least this well there beside the best guess. At the XOR
 * with an 8, 0 correlates as strongly as at the load, but only 0.71 times as strongly as 8 does.
 */
const LOAD_SHARE = 0.85;

const OTHER_LEAK =
  'This device leaks the bits that flip in a register, which mix a digit with its neighbours. The attack predicts the bits that are set.';

function pinSecret(target: Target): SecretParts {
  let session: Session | undefined;
  return {
    target: 'key',
    size: PIN_LENGTH,
    unit: 'digit',
    known: 'input',
    values: DIGITS,
    guessed: 'One digit of the PIN at a time, each of its ten values in turn.',
    async judge(key) {
      const pin = new TextDecoder().decode(key);
      session ??= await target.session?.();
      if (!session)
        return { key, message: null, isRight: undefined, check: `There is no device to try ${pin} on.` };
      const isRight = isAccepted((await session.call(key)).output);
      return {
        key,
        message: null,
        isRight,
        check: isRight ? describeAccepted(pin) : `The device refused ${pin}.`,
      };
    },
  };
}

/** `signed` has each digit's correlation at each sample, and `polarity` the sign that means more bits. */
function rate(signed: Float64Array[], polarity: number, { traces, watched }: Look): Rating {
  const curves = signed.map((curve) => curve.map((value) => polarity * value));
  const zero = itemAt(curves, 0);
  const load = indexOfGreatest(
    zero.map((own, sample) =>
      curves.every((curve) => LOAD_SHARE * (curve[sample] as number) <= own) ? own : 0,
    ),
  );
  for (const curve of curves) curve[load] = 0;
  const positions = Float64Array.from(curves, indexOfGreatest);
  const scores = positions.map((position, digit) => itemAt(itemAt(curves, digit), position));
  // Ten guesses are too few and too alike to show what chance gives, so the samples do that.
  const bestFits = zero.map((_, sample) => Math.max(0, ...columnOf(curves, sample)));
  const leading = leadersOf(scores, scores);
  return {
    scores,
    heights: scores,
    positions,
    leaders: leading.map((digit) => DIGITS[digit] as number),
    logLikelihoods: scores.map((score) => logLikelihoodOf(score, traces)),
    fits: bestFits.map((correlation) => logLikelihoodOf(correlation, traces)),
    correlation: polarity * Math.max(0, ...scores),
    curve: watched ? curves[firstLeader(leading)] : undefined,
  };
}

function comparing({ target, statistics, hypothesis }: AttackContext): Scorer {
  const table = Float64Array.from(BYTE_VALUES, weightOfWord);
  const correlation = statistics.correlation(target.sampleCount, PIN_LENGTH);
  const curvesOf = (part: number): Promise<Float64Array[]> =>
    Promise.all(DIGITS.map((digit) => correlation.curve(part, { table }, digit)));
  return {
    predicted: 'The power follows the number of bits in which the typed digit differs from the guess.',
    add: (batch, labels) => correlation.add(batch, labels),
    predict: (label, guess) => weightOfWord(label ^ guess),
    async score(look) {
      const all = await Promise.all(upTo(PIN_LENGTH).map(curvesOf));
      const loads = columnOf(all, 0).map((zero) => itemAt(zero, indexOfGreatest(zero.map(Math.abs))));
      const polarity = sumOf(loads) < 0 ? -1 : 1;
      const threshold = thresholdFor(look, DIGITS.length * correlation.sampleCount);
      return {
        threshold,
        noiseBand: threshold.correlation,
        hopeless: hypothesis === 'distance' ? OTHER_LEAK : undefined,
        parts: all.map((curves) => rate(curves, polarity, look)),
      };
    },
  };
}

export async function* run(context: AttackContext): AsyncGenerator<GuessesStep, void> {
  const secret = pinSecret(context.target);
  requireKnown('pin-cpa', context.target, secret);
  yield* guessParts(context, secret, comparing(context));
}

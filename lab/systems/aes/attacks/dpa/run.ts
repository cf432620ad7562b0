// Differential power analysis of AES's first round. A guess at a key byte predicts one bit of the
// S-box's output, which sorts the traces into two piles. Under the right guess their means differ.
// A wrong guess sorts them partly alike, and so has a lower peak of its own: a ghost.
import type { GuessesStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { ratePeaks } from '../../../../techniques/guessing/correlating.ts';
import { guessParts } from '../../../../techniques/guessing/guessing.ts';
import {
  leakingBytes,
  lookUp,
  predictsDistance,
  weightOf,
} from '../../../../techniques/guessing/predictions.ts';
import type { Scorer } from '../../../../techniques/guessing/scorer.ts';
import { thresholdFor } from '../../../../techniques/guessing/standing.ts';
import { describeSboxBits, predictionHelpers } from '../../predictions.ts';
import { aesSecret, keyBytesMet } from '../../secret.ts';
import type { attack } from './attack.ts';

const GHOSTS =
  'One bit is a weak witness: the other seven count as noise, and wrong guesses that sort the traces ' +
  'partly alike have ghost peaks. All eight bits together do better.';

async function differencing(context: AttackContext<typeof attack>): Promise<Scorer> {
  const { target, statistics, options } = context;
  const { bit = 'all' } = options;
  const distance = predictsDistance(context);
  const table = leakingBytes((await predictionHelpers()).sbox, distance);
  const bits = bit === 'all' ? 0xff : 1 << bit;
  const weights = table.map((value) => weightOf(value & bits));
  const sums = statistics.correlation(target.sampleCount, keyBytesMet(target));
  const inBits = (values: Float64Array): Float64Array => values.map((value) => value / target.scale);

  return {
    scoreName: 'difference of means (leaked bits)',
    column: 'difference',
    predicted: `Of the ${describeSboxBits(distance)}, ${bit === 'all' ? 'each' : `bit ${bit}`} sorts the traces into two piles whose mean power differs.`,
    add: (batch, labels) => sums.add(batch, labels),
    predict: (label, guess) => lookUp(weights, label, guess),
    async score(look) {
      // With even piles, a correlation of 1 at the sample that varies most would make this difference.
      const variance = (await sums.variances()).reduce((a, b) => Math.max(a, b), 0);
      const widest = (2 * Math.sqrt(variance / weightOf(bits))) / target.scale || 1;
      const bar = thresholdFor(look, 256 * sums.sampleCount);
      const noiseBand = widest * bar.correlation;
      const scoring = Array.from({ length: keyBytesMet(target) }, async (_, index) => {
        const { heights, positions } = await sums.peaks(index, { table, bits });
        // Uneven piles can pass `widest`. The tanh keeps such guesses in their order.
        const part = ratePeaks({ heights: inBits(heights), positions }, look.traces, (height) =>
          Math.tanh(height / widest),
        );
        const [leader = 0] = part.leaders;
        if (look.watched) part.curve = inBits(await sums.curve(index, { table, bits }, leader));
        if (Math.max(...part.scores) <= noiseBand) return { ...part, correlation: 0 };
        // A small pile makes a large difference by chance, so the leader is tested on its correlation.
        const correlations = await sums.curve(index, { table: weights }, leader);
        return { ...part, correlation: correlations[positions[leader] as number] as number };
      });
      const parts = await Promise.all(scoring);
      return { bar, noiseBand, parts, caution: bit === 'all' ? undefined : GHOSTS };
    },
  };
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  yield* guessParts(context, await aesSecret('dpa', context.target), await differencing(context));
}

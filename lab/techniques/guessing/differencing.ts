// Scores guesses by the difference of means. A guess predicts one bit, which sorts the traces into two piles, and
// under the right guess their means differ. A wrong guess sorts them partly alike, and so has a lower peak: a ghost.
import { itemAt, upTo } from '../../../common/arrays.ts';
import { weightOfWord } from '../../statistics/limbs.ts';
import type { AttackContext } from '../context.ts';
import { indexOfGreatest } from '../vectors.ts';
import { ratePeaks } from './correlating.ts';
import { lookUp } from './predictions.ts';
import { firstLeader, type Scorer } from './scorer.ts';
import { thresholdFor } from './standing.ts';

const GHOSTS =
  'One bit is a weak witness: the other seven count as noise, and wrong guesses that sort the traces ' +
  'partly alike have ghost peaks. All eight bits together do better.';

/** `table` has the byte whose bits sort the traces, for each value of label ^ guess. */
export function differencing(
  { target, statistics }: AttackContext,
  partCount: number,
  table: Float64Array,
  bit: number | 'all',
  predicted: string,
): Scorer {
  const bits = bit === 'all' ? 0xff : 1 << bit;
  const weights = table.map((value) => weightOfWord(value & bits));
  const sums = statistics.correlation(target.sampleCount, partCount);
  const inBits = (values: Float64Array): Float64Array => values.map((value) => value / target.scale);

  return {
    scoreName: 'difference of means (leaked bits)',
    column: 'difference',
    predicted,
    add: (batch, labels) => sums.add(batch, labels),
    predict: (label, guess) => lookUp(weights, label, guess),
    async score(look) {
      // With even piles, a correlation of 1 at the sample that varies most would make this difference.
      const variances = await sums.variances();
      const variance = itemAt(variances, indexOfGreatest(variances));
      const widest = (2 * Math.sqrt(variance / weightOfWord(bits))) / target.scale || 1;
      const threshold = thresholdFor(look, 256 * sums.sampleCount);
      const noiseBand = widest * threshold.correlation;
      const scoring = upTo(partCount).map(async (index) => {
        const { heights, positions } = await sums.peaks(index, { table, bits });
        // Uneven piles can pass `widest`. The tanh keeps such guesses in their order.
        const part = ratePeaks({ heights: inBits(heights), positions }, look.traces, (height) =>
          Math.tanh(height / widest),
        );
        const leader = firstLeader(part.leaders);
        if (look.watched) part.curve = inBits(await sums.curve(index, { table, bits }, leader));
        if (Math.max(...part.scores) <= noiseBand) return { ...part, correlation: 0 };
        // A small pile makes a large difference by chance, so the leader is tested on its correlation.
        const correlations = await sums.curve(index, { table: weights }, leader);
        return { ...part, correlation: correlations[positions[leader] as number] as number };
      });
      const parts = await Promise.all(scoring);
      return { threshold, noiseBand, parts, caution: bit === 'all' ? undefined : GHOSTS };
    },
  };
}

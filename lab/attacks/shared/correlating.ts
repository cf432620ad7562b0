// Scores guesses by Pearson's correlation.
import type { Peaks } from '../../../wasm/analysis/kernels.ts';
import { BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import type { AttackContext } from '../../attack.ts';
import type { GuessPart } from '../../attacker/steps.ts';
import type { SharedCorrelation } from '../../statistics/shared.ts';
import { correlationNoiseBand } from '../../statistics/thresholds.ts';
import { leadersOf, type Scorer, type Scores } from './guessing.ts';
import { lookUp } from './predictions.ts';

/** Keeps the logarithm finite where there is no noise. */
const LEAST_UNEXPLAINED = 1e-12;

/** Of a straight-line fit with Gaussian noise, against no fit. */
export function logLikelihoodOf(correlation: number, traces: number): number {
  return (-traces / 2) * Math.log(Math.max(LEAST_UNEXPLAINED, 1 - correlation ** 2));
}

/** Rates 256 guesses by the size of their peaks. `asCorrelation` says what correlation a peak amounts to. */
export function ratePeaks(
  { heights, positions }: Peaks,
  traces: number,
  noiseBand: number,
  asCorrelation: (height: number, guess: number) => number = (height) => height,
): GuessPart {
  const scores = heights.map(Math.abs);
  return {
    ...{ scores, heights, positions, leaders: leadersOf(scores, heights) },
    logLikelihoods: heights.map((height, guess) => logLikelihoodOf(asCorrelation(height, guess), traces)),
    standsOut: Math.max(...scores) > noiseBand,
  };
}

export async function scoreCorrelations(
  correlation: SharedCorrelation,
  table: Float64Array,
  traces: number,
  watched: boolean,
): Promise<Scores> {
  const noiseBand = correlationNoiseBand(256 * correlation.sampleCount, traces);
  const scoring = Array.from({ length: BLOCK }, async (_, index) => {
    const part = ratePeaks(await correlation.peaks(index, { table }), traces, noiseBand);
    if (watched) part.curve = await correlation.curve(index, { table }, part.leaders[0] ?? 0);
    return part;
  });
  return { noiseBand, parts: await Promise.all(scoring) };
}

/** For the 16 bytes of a block. `predicted` says in a sentence what `table` holds. */
export function correlating(
  { bench, statistics }: AttackContext,
  table: Float64Array,
  predicted: string,
): Scorer {
  const correlation = statistics.correlation(bench.sampleCount, BLOCK);
  return {
    ...{ scoreName: 'correlation', column: 'correlation', predicted },
    add: (batch, labels) => correlation.add(batch, labels),
    score: (traces, watched) => scoreCorrelations(correlation, table, traces, watched),
    predict: (label, guess) => lookUp(table, label, guess),
  };
}

// Scores guesses by Pearson's correlation.
import { itemAt, upTo } from '../../../common/arrays.ts';
import type { Peaks } from '../../../wasm/analysis/kernels.ts';
import type { SharedCorrelation } from '../../statistics/shared.ts';
import type { AttackContext } from '../context.ts';
import { lookUp } from './predictions.ts';
import { firstLeader, leadersOf, type Scorer, type Scores } from './scorer.ts';
import { type Look, type Rating, thresholdFor } from './standing.ts';

/** Keeps the logarithm finite where there is no noise. */
const LEAST_UNEXPLAINED = 1e-12;

/** The log-likelihood of a straight-line fit with Gaussian noise, against no fit: -n/2 ln(1 - r²). */
export function logLikelihoodOf(correlation: number, traces: number): number {
  return (-traces / 2) * Math.log(Math.max(LEAST_UNEXPLAINED, 1 - correlation ** 2));
}

/** Rates 256 guesses by the size of their peaks. `asCorrelation` says what correlation a peak amounts to. */
export function ratePeaks(
  { heights, positions }: Peaks,
  traces: number,
  asCorrelation: (height: number) => number = (height) => height,
): Rating {
  const scores = heights.map(Math.abs);
  const leaders = leadersOf(scores, heights);
  return {
    scores,
    heights,
    positions,
    leaders,
    logLikelihoods: heights.map((height) => logLikelihoodOf(asCorrelation(height), traces)),
    correlation: asCorrelation(itemAt(heights, firstLeader(leaders))),
  };
}

/** Each part's correlations under one prediction. */
export interface Correlations {
  readonly sampleCount: number;
  peaks(part: number): Promise<Peaks>;
  curve(part: number, guess: number): Promise<Float64Array>;
}

export function correlationsWith(sums: SharedCorrelation, table: Float64Array): Correlations {
  return {
    sampleCount: sums.sampleCount,
    peaks: (part) => sums.peaks(part, { table }),
    curve: (part, guess) => sums.curve(part, { table }, guess),
  };
}

/** `rivals` counts the predictions that the best is chosen from, this one included. */
export async function scoreCorrelations(
  correlations: Correlations,
  partCount: number,
  look: Look,
  rivals = 1,
): Promise<Scores<Rating>> {
  const threshold = thresholdFor(look, rivals * 256 * correlations.sampleCount);
  const scoring = upTo(partCount).map(async (index) => {
    const part = ratePeaks(await correlations.peaks(index), look.traces);
    if (look.watched) part.curve = await correlations.curve(index, firstLeader(part.leaders));
    return part;
  });
  return { threshold, noiseBand: threshold.correlation, parts: await Promise.all(scoring) };
}

/** `predicted` says in a sentence what `table` holds. */
export function correlating(
  { target, statistics }: AttackContext,
  partCount: number,
  table: Float64Array,
  predicted: string,
  rivals = 1,
): Scorer {
  const sums = statistics.correlation(target.sampleCount, partCount);
  return {
    predicted,
    add: (batch, labels) => sums.add(batch, labels),
    score: (look) => scoreCorrelations(correlationsWith(sums, table), partCount, look, rivals),
    predict: (label, guess) => lookUp(table, label, guess),
  };
}

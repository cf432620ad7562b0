// Whether chance explains a correlation, whatever the samples are like. Student's t assumes Gaussian
// samples, and its far tail is wrong for few traces, whole numbers and rare spikes. So the question here is
// how often a shuffle of the traces would fit the predictions as well.
//
// Evidence is in nats: chance gives evidence of x or more at most once in e^x times.
import { sumOf } from '../../common/arrays.ts';

/** The evidence that the best of so many comparisons reaches, with either sign, at most with this chance. */
export function evidenceNeeded(comparisons: number, chance: number): number {
  return Math.log((2 * comparisons) / chance);
}

/** One of the n! orders of n traces fits best, so they can give no more evidence than the logarithm of n!. */
export function fewestTracesFor(evidence: number): number {
  let traces = 1;
  for (let logOrders = 0; logOrders < evidence; logOrders += Math.log(traces)) traces++;
  return traces;
}

/** The correlation that so much evidence takes. It is 1 if the traces are too few to give it at all. */
export function correlationNeeded(evidence: number, traces: number): number {
  return traces < fewestTracesFor(evidence) ? 1 : Math.sqrt(-Math.expm1((-2 * evidence) / traces));
}

/** Each value and how often it occurs. */
export type Histogram = Map<number, number>;

export function addTo(histogram: Histogram, value: number, count = 1): void {
  histogram.set(value, (histogram.get(value) ?? 0) + count);
}

export function histogramOf(values: number[]): Histogram {
  const histogram: Histogram = new Map();
  for (const value of values) addTo(histogram, value);
  return histogram;
}

function meanOver(histogram: Histogram, term: (value: number) => number): number {
  let sum = 0;
  let total = 0;
  for (const [value, count] of histogram) {
    sum += count * term(value);
    total += count;
  }
  return sum / total;
}

/** Gives values a mean of 0 and a variance of 1. */
function standardiser(histogram: Histogram): (value: number) => number {
  const mean = meanOver(histogram, (value) => value);
  const deviation = Math.sqrt(meanOver(histogram, (value) => (value - mean) ** 2));
  return (value) => (value - mean) / deviation;
}

/** The logarithm of the mean of e to the `exponent`, without overflow. */
function logMeanExp(histogram: Histogram, exponent: (value: number) => number): number {
  const greatest = Math.max(...Array.from(histogram.keys(), exponent));
  return greatest + Math.log(meanOver(histogram, (value) => Math.exp(exponent(value) - greatest)));
}

/**
 * The log-likelihood ratio of "these pairs have this correlation" against "they were paired at random".
 * Trace by trace, a shuffle draws the prediction evenly from those that are left, and the alternative favours
 * those that suit the sample. The ratio's mean over all shuffles is exactly 1, so Markov's inequality bounds
 * its tail at any number of traces, and a perfect fit can earn no more than the chance of its own order.
 *
 * The size of `correlation` must be below 1, and be chosen without looking at the pairs.
 */
export function evidenceInPairs(pairs: [predicted: number, measured: number][], correlation: number): number {
  const left = histogramOf(pairs.map(([predicted]) => predicted));
  const samples = histogramOf(pairs.map(([, measured]) => measured));
  if (left.size < 2 || samples.size < 2) return 0;
  const standardPrediction = standardiser(left);
  const standardSample = standardiser(samples);

  let evidence = 0;
  for (const [predicted, measured] of pairs) {
    const sample = standardSample(measured);
    const fit = (value: number): number =>
      -((sample - correlation * standardPrediction(value)) ** 2) / (2 * (1 - correlation ** 2));
    evidence += fit(predicted) - logMeanExp(left, fit);
    addTo(left, predicted, -1);
    if (left.get(predicted) === 0) left.delete(predicted);
  }
  return evidence;
}

/** The slopes, from 1/16 to 32 and of either sign, at which a tail is compared with a Gaussian's. */
const SLOPES = Array.from({ length: 37 }, (_, index) => 2 ** (index / 4 - 4)).flatMap((slope) => [
  slope,
  -slope,
]);

/**
 * For many traces, whose samples have not been kept. A covariance is a weighted sum of predictions, so
 * Chernoff's bound holds for any samples once the predictions' variance is replaced by that of the narrowest
 * Gaussian whose moment-generating function covers theirs. For the weights of random bytes the two are equal.
 * The bound takes the predictions as independent draws, which a shuffle of some hundreds is close to.
 */
export function evidenceInCorrelation(correlation: number, predictions: Histogram, traces: number): number {
  if (predictions.size < 2) return 0;
  const standard = standardiser(predictions);
  const variances = SLOPES.map(
    (slope) => (2 * logMeanExp(predictions, (value) => slope * standard(value))) / slope ** 2,
  );
  return (traces * correlation ** 2) / (2 * Math.max(1, ...variances));
}

/**
 * Whether a run of scores, each in standard errors, is too high for the luckiest of e^`logChoices` runs.
 * Chance passes once in 1,000 times.
 */
export function isBeyondLuck(scores: number[], logChoices: number): boolean {
  const sum = sumOf(scores);
  return sum > Math.sqrt(2 * scores.length * (logChoices + Math.log(1000)));
}

// Scores guesses by templates. A second device shows where each part's byte leaks, and what each of its nine weights
// looks like there. The best guess is the one that makes the victim's traces most likely.
import { itemAt, sumOf } from '../../../common/arrays.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Batch, Target } from '../../core/target.ts';
import type { Statistics } from '../../statistics/shared.ts';
import { correlationNoiseBand } from '../../statistics/thresholds.ts';
import { type Template, TemplateBuilder } from '../gaussian.ts';
import { placesOfGreatest } from '../vectors.ts';
import { logLikelihoodOf } from './correlating.ts';
import { labelsOf, traceOf } from './guessing.ts';
import { BYTE_VALUES, lookUp } from './predictions.ts';
import { leadersOf, type Scorer } from './scorer.ts';
import { type Rating, thresholdFor } from './standing.ts';

const WEIGHTS = 9;

const MOST_POINTS = 8;

/** A point is kept if it correlates at least this well beside the best. Below it lie other values' ghosts. */
const LEAST_SHARE = 0.5;

/**
 * A leader may stand out once all other guesses together are this much less likely. That alone assumes that
 * some guess is right, and noise has a likeliest guess too: so the leader must also predict the traces.
 */
const DOUBT = 1e-3;

const UNLIKE =
  'These traces may not line up with the second device’s or share one key, or their leak may be too faint to show yet.';

interface Points {
  /** The points of interest, the best first. */
  points: number[];
  /** Whether they are more than the luckiest noise. */
  areReal: boolean;
}

/** Input ^ key, for each part of each trace of the second device. */
const ownLabels = (batch: Batch, key: Uint8Array): Uint8Array =>
  labelsOf(batch, { size: key.length, known: 'input' }).map(
    (byte, index) => byte ^ (key[index % key.length] as number),
  );

/** A trace that ends before a point counts as zero there. */
const valuesAt = ({ points }: Points, trace: Samples, scale: number): number[] =>
  points.map((point) => (trace[point] ?? 0) / scale);

async function findPoints(
  own: Target,
  key: Uint8Array,
  statistics: Statistics,
  table: Float64Array,
): Promise<Points[]> {
  const size = key.length;
  const correlation = statistics.correlation(own.sampleCount, size);
  for await (const batch of own.capture({ from: 0, to: own.traceCount }))
    await correlation.add(batch, ownLabels(batch, key));
  const noiseBand = correlationNoiseBand(size * own.sampleCount, own.traceCount);
  const found: Points[] = [];
  for (let part = 0; part < size; part++) {
    const sizes = (await correlation.curve(part, { table }, 0)).map(Math.abs);
    const places = placesOfGreatest(sizes, MOST_POINTS);
    const best = itemAt(sizes, itemAt(places, 0));
    const least = Math.min(best, Math.max(noiseBand, LEAST_SHARE * best));
    found.push({
      points: places.filter((place) => itemAt(sizes, place) >= least),
      areReal: best > noiseBand,
    });
  }
  await correlation.close();
  return found;
}

/** One key byte's templates, and the evidence that the victim's traces have given. */
class TemplateMatcher {
  /** The sum of the log-likelihoods of each weight, for each input byte. */
  private readonly evidence = new Float64Array(256 * WEIGHTS);
  /** For each input byte: its traces, and the sum of the weights read in them, each less the first. */
  private readonly readings = BYTE_VALUES.map((label) => ({ label, count: 0, sum: 0 }));
  private firstReading?: number;
  private squares = 0;

  constructor(
    readonly where: Points,
    private readonly templates: Template[],
    /** The weight that some values at the points suggest. */
    readonly read: (values: number[]) => number,
  ) {}

  add(values: number[], label: number): void {
    const reading = this.read(values);
    this.firstReading ??= reading;
    const centred = reading - this.firstReading;
    const group = itemAt(this.readings, label);
    group.count++;
    group.sum += centred;
    this.squares += centred ** 2;
    this.templates.forEach((template, weight) => {
      (this.evidence[label * WEIGHTS + weight] as number) += template(values);
    });
  }

  /** For each guess, the correlation of the weights that it predicts with those that were read. */
  private correlations(table: Float64Array, traces: number): Float64Array {
    const seen = this.readings.filter(({ count }) => count > 0);
    const total = sumOf(seen.map(({ sum }) => sum));
    const readSquares = this.squares - total ** 2 / traces;
    return Float64Array.from(BYTE_VALUES, (guess) => {
      let weights = 0;
      let squares = 0;
      let products = 0;
      for (const { label, count, sum } of seen) {
        const weight = table[label ^ guess] as number;
        weights += count * weight;
        squares += count * weight * weight;
        products += sum * weight;
      }
      const spread = (squares - weights ** 2 / traces) * readSquares;
      return spread > 0 ? (products - (weights * total) / traces) / Math.sqrt(spread) : 0;
    });
  }

  rate(table: Float64Array, traces: number): Rating {
    const varies = this.squares > 0 && this.readings.every(({ count }) => count < traces);
    const sums = new Float64Array(256);
    for (let guess = 0; varies && guess < 256; guess++) {
      let sum = 0;
      for (let label = 0; label < 256; label++)
        sum += this.evidence[label * WEIGHTS + (table[label ^ guess] as number)] as number;
      sums[guess] = sum;
    }
    const worst = Math.min(...sums);
    const scores = sums.map((sum) => sum - worst);
    const best = Math.max(...scores);
    const others = scores.reduce((sum, score) => sum + Math.exp(score - best), -1);
    const { points, areReal } = this.where;
    // The templates know which way the power goes, so a negative correlation is no fit.
    const correlations = this.correlations(table, traces).map((correlation) => Math.max(0, correlation));
    const isLikeliest = areReal && others < DOUBT;
    return {
      scores,
      heights: scores,
      logLikelihoods: scores,
      fits: correlations.map((correlation) => logLikelihoodOf(correlation, traces)),
      points,
      leaders: leadersOf(scores, scores),
      positions: new Float64Array(256).fill(points[0] ?? 0),
      correlation: isLikeliest ? (correlations[scores.indexOf(best)] as number) : 0,
    };
  }
}

/** Learns a matcher for each byte of `key`, which the second device `own` holds. */
export async function learnTemplates(
  own: Target,
  key: Uint8Array,
  statistics: Statistics,
  table: Float64Array,
): Promise<TemplateMatcher[]> {
  const found = await findPoints(own, key, statistics, table);
  const parts = found.map((where) => ({ where, builder: new TemplateBuilder(WEIGHTS, where.points.length) }));
  for await (const batch of own.capture({ from: 0, to: own.traceCount })) {
    ownLabels(batch, key).forEach((mixed, index) => {
      const { where, builder } = itemAt(parts, index % key.length);
      const trace = traceOf(batch, Math.floor(index / key.length));
      builder.add(valuesAt(where, trace, own.scale), table[mixed] as number);
    });
  }
  return parts.map(({ where, builder }) => {
    const { templates, estimate } = builder.build();
    return new TemplateMatcher(where, templates, estimate);
  });
}

/** `nothingLearnt` is said if no sample of the second device followed the table. */
export function matching(
  { scale }: Target,
  matchers: TemplateMatcher[],
  table: Float64Array,
  predicted: string,
  nothingLearnt: string,
): Scorer {
  return {
    scoreName: 'log-likelihood above the worst guess (nats)',
    column: 'logLikelihood',
    predicted,
    add(batch, labels) {
      labels.forEach((label, index) => {
        const matcher = itemAt(matchers, index % matchers.length);
        const trace = traceOf(batch, Math.floor(index / matchers.length));
        matcher.add(valuesAt(matcher.where, trace, scale), label);
      });
    },
    score: (look) => ({
      threshold: thresholdFor(look, 256),
      noiseBand: null,
      parts: matchers.map((matcher) => matcher.rate(table, look.traces)),
      hopeless: matchers.some(({ where }) => where.areReal) ? undefined : nothingLearnt,
      causes: UNLIKE,
    }),
    predict: (label, guess) => lookUp(table, label, guess),
    measure(trace, part) {
      const { read, where } = itemAt(matchers, part);
      return read(valuesAt(where, trace, scale));
    },
  };
}

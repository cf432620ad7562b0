// A template attack on AES's first round. On a second device, whose key the attacker chose, learn
// where each S-box output shows and what each of its nine weights looks like there. Then ask of the
// victim's traces which key byte makes them most likely.
import { UserError } from '../../../../../common/errors.ts';
import { fromHex } from '../../../../../common/hex.ts';
import type { Samples } from '../../../../../wasm/analysis/kernels.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import type { Batch, Target } from '../../../../core/target.ts';
import type { Statistics } from '../../../../statistics/shared.ts';
import { correlationNoiseBand } from '../../../../statistics/thresholds.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { type Template, TemplateBuilder } from '../../../../techniques/gaussian.ts';
import { logLikelihoodOf } from '../../../../techniques/guessing/correlating.ts';
import { guessParts, labelsOf, traceOf } from '../../../../techniques/guessing/guessing.ts';
import {
  BYTE_VALUES,
  leakingBytes,
  lookUp,
  predictsDistance,
  weightOf,
} from '../../../../techniques/guessing/predictions.ts';
import { leadersOf, type Scorer } from '../../../../techniques/guessing/scorer.ts';
import { type Rating, thresholdFor } from '../../../../techniques/guessing/standing.ts';
import { describeSboxBits, predictionHelpers } from '../../predictions.ts';
import { aesSecret, keyBytesMet } from '../../secret.ts';
import type { attack } from './attack.ts';

/** Any key would do. It is FIPS 197's example. */
const OWN_KEY = fromHex('2b7e151628aed2a6abf7158809cf4f3c', 'The key');

/** The rarest weights come once in 256 traces, so each is seen about 20 times. */
const PROFILE_TRACES = 5000;
const WEIGHTS = 9;
const MOST_POINTS = 8;

/** A point is kept if it correlates at least this well beside the best. Below it lie other values' ghosts. */
const LEAST_SHARE = 0.5;

/**
 * A leader may stand out once all other guesses together are this much less likely. That alone assumes that
 * some guess is right, and noise has a likeliest guess too: so the leader must also predict the traces.
 */
const DOUBT = 1e-3;

const NOTHING_LEARNT =
  'On the second device no sample follows the S-box’s output, as under a mask, so the templates hold only noise.';

const UNLIKE =
  'These traces may not line up with the second device’s or share one key, or their leak may be too faint to show yet.';

interface Points {
  /** The best first. */
  points: number[];
  /** Whether they are more than the luckiest noise. */
  areReal: boolean;
}

const ownLabels = (batch: Batch, size: number): Uint8Array =>
  labelsOf(batch, { size, known: 'input' }).map((byte, index) => byte ^ (OWN_KEY[index % size] ?? 0));

function pointsIn(trace: Samples, points: number[], scale: number): number[] {
  return points.map((point) => (trace[point] ?? 0) / scale);
}

async function findPoints(
  own: Target,
  size: number,
  statistics: Statistics,
  table: Float64Array,
): Promise<Points[]> {
  const correlation = statistics.correlation(own.sampleCount, size);
  for await (const batch of own.capture({ from: 0, to: own.traceCount }))
    await correlation.add(batch, ownLabels(batch, size));
  const noiseBand = correlationNoiseBand(size * own.sampleCount, own.traceCount);
  const found: Points[] = [];
  for (let part = 0; part < size; part++) {
    const sizes = (await correlation.curve(part, { table }, 0)).map(Math.abs);
    const best = sizes.reduce((a, b) => Math.max(a, b), 0);
    const least = Math.min(best, Math.max(noiseBand, LEAST_SHARE * best));
    const points = [...sizes.keys()].filter((sample) => (sizes[sample] ?? 0) >= least);
    points.sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
    found.push({ points: points.slice(0, MOST_POINTS), areReal: best > noiseBand });
  }
  await correlation.close();
  return found;
}

/** One key byte's templates, and the evidence that the victim's traces have given. */
class Matcher {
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
    const centred = reading - (this.firstReading ??= reading);
    const group = this.readings[label] as { count: number; sum: number };
    group.count++;
    group.sum += centred;
    this.squares += centred ** 2;
    this.templates.forEach((template, weight) => {
      const at = label * WEIGHTS + weight;
      this.evidence[at] = (this.evidence[at] ?? 0) + template(values);
    });
  }

  /** For each guess, of the weights that it predicts with those that were read. */
  private correlations(table: Float64Array, traces: number): Float64Array {
    const seen = this.readings.filter(({ count }) => count > 0);
    const total = seen.reduce((all, { sum }) => all + sum, 0);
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
        sum += this.evidence[label * WEIGHTS + (table[label ^ guess] ?? 0)] ?? 0;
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

async function profile({ target, statistics }: AttackContext, table: Float64Array): Promise<Matcher[]> {
  if (!target.secondDevice) {
    throw new UserError(
      'template needs a second device to put its own key in. Give one of LeakLab’s devices, a file captured from one, or firmware with a key:16 argument.',
    );
  }
  const own = await target.secondDevice.open({ key: OWN_KEY, traces: PROFILE_TRACES });
  const size = keyBytesMet(target);
  if (own.inputSize < size)
    throw new UserError(
      `The profiling set needs the ${size} input bytes of each trace, and there are ${own.inputSize}.`,
    );
  const parts = (await findPoints(own, size, statistics, table)).map((where) => ({
    where,
    builder: new TemplateBuilder(WEIGHTS, where.points.length),
  }));
  for await (const batch of own.capture({ from: 0, to: own.traceCount })) {
    ownLabels(batch, size).forEach((mixed, index) => {
      const part = parts[index % size];
      part?.builder.add(
        pointsIn(traceOf(batch, Math.floor(index / size)), part.where.points, own.scale),
        table[mixed] ?? 0,
      );
    });
  }
  return parts.map(({ where, builder }) => {
    const { templates, estimate } = builder.build();
    return new Matcher(where, templates, estimate);
  });
}

async function matching(context: AttackContext): Promise<Scorer> {
  const distance = predictsDistance(context);
  const table = leakingBytes((await predictionHelpers()).sbox, distance).map(weightOf);
  const matchers = await profile(context, table);
  return {
    scoreName: 'log-likelihood above the worst guess (nats)',
    column: 'logLikelihood',
    predicted: `The trace looks as the second device’s did, for the same number of ${describeSboxBits(distance)}.`,
    add(batch, labels) {
      labels.forEach((label, index) => {
        const matcher = matchers[index % matchers.length];
        matcher?.add(
          pointsIn(
            traceOf(batch, Math.floor(index / matchers.length)),
            matcher.where.points,
            context.target.scale,
          ),
          label,
        );
      });
    },
    score: (look) => ({
      bar: thresholdFor(look, 256),
      noiseBand: null,
      parts: matchers.map((matcher) => matcher.rate(table, look.traces)),
      hopeless: matchers.some(({ where }) => where.areReal) ? undefined : NOTHING_LEARNT,
      causes: UNLIKE,
    }),
    predict: (label, guess) => lookUp(table, label, guess),
    measure(trace, part) {
      const { read, where } = matchers[part] as Matcher;
      return read(pointsIn(trace, where.points, context.target.scale));
    },
  };
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<GuessesStep, void> {
  yield* guessParts(context, await aesSecret('template', context.target), await matching(context));
}

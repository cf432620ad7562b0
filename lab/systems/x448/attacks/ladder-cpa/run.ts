// Correlation power analysis of X448, a bit at a time. With the bits so far, the attacker can compute both
// points that the next bit chooses between, and sees which of them the device doubles.
import { itemAt } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { toHex } from '../../../../../common/hex.ts';
import { type X448, X448_BYTES } from '../../../../../wasm/crypto/x448/x448.ts';
import { type Evidence, type ScalarStep, UNKNOWN_BIT } from '../../../../core/steps.ts';
import type { Target } from '../../../../core/target.ts';
import { isBeyondLuck } from '../../../../statistics/chance.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint } from '../../../../techniques/evidence.ts';
import { tracesOf } from '../../../../techniques/segments.ts';
import { correlateCentred, meanOf } from '../../../../techniques/vectors.ts';
import { isBlinded } from '../../../curves/curve.ts';
import { UNUSUAL_STEPS } from '../../../curves/second-device.ts';
import {
  canConfirm,
  CONFIRMED,
  confirmWalk,
  fromBits,
  NO_PUBLIC_KEY,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  startingBits,
  toBits,
} from '../../../curves/secret.ts';
import { X448_SCALARS } from '../../curve.ts';
import { loadField } from '../../walk.ts';
import type { attack } from './attack.ts';
import {
  learnLimbs,
  type LimbReader,
  MEAN_WEIGHT,
  predictWeights,
  startDoublings,
  WATCHED_LIMBS,
} from './limb-reader.ts';

/** The traces that each attempt pools. With fewer than the first, one trace's own blind could lead the rest. */
const ATTEMPTS = [5, 10, 20, 50, 100, 200, 500, 1000];
const FEWEST_TRACES = 3;

/** The attack has lost its way when the winners of this many bits have half the correlation that they should. */
const TRIAL_BITS = 8;

/** Noise is no reason to lose it once a right guess should lead by this many standard errors. */
const AMPLE_LEAD = 9;

/** With a smaller correlation than this on the second device, the samples to use have not been found. */
const FAINTEST = 0.05;

/** The lowest bits are zeros, also under a blind, since both orders are multiples of 4. */
const CLAMPED_ZEROS = 2;

const BITS_PER_STEP = 32;

const METHOD: ScalarMethod = {
  format: X448_SCALARS,
  spent: 'traces',
  guessed: 'The next bit of the scalar, which chooses one of two known points to double.',
  predicted: `The weights of the ${WATCHED_LIMBS} limbs of (X + Z)² and (X − Z)² for that point.`,
};

const GUESS_AXES: PlotAxes = {
  title: 'Both guesses at each bit',
  xName: 'step of the loop (count)',
  yName: 'correlation',
  classNames: ['the guess that won', 'the other'],
};

const LIMB_AXES: PlotAxes = {
  title: `The winners of the last ${TRIAL_BITS} bits, in the first trace`,
  xName: 'predicted weight (bits)',
  yName: 'measured weight (bits)',
  classNames: ['a limb'],
};

interface Reading {
  input: Uint8Array;
  weights: (Float32Array | null)[];
}

/** The decision on one bit: the correlation of each guess, and the winner's predictions. */
interface Decision {
  correlations: [number, number];
  bit: 0 | 1;
  predicted: Float32Array[];
  measured: Float32Array[];
}

/** Extends the known bits for as long as the traces go on. */
function* decideBits(
  target: Target,
  field: X448,
  readings: Reading[],
  fixed: Int8Array,
): Generator<Decision> {
  let loops = readings.map(({ input }) => startDoublings(target, field, input));
  for (let step = 0; step < fixed.length - CLAMPED_ZEROS; step++) {
    const measured = readings.flatMap(({ weights }) => weights[step] ?? []);
    if (measured.length < readings.length) return;
    const predict = (guess: 0 | 1): Float32Array[] =>
      loops.map(({ choices }) => predictWeights(field, choices[guess]));
    const predictions = [predict(0), predict(1)] as const;
    const correlations: Decision['correlations'] = [
      correlateCentred(predictions[0], measured),
      correlateCentred(predictions[1], measured),
    ];
    const bit = fixed.at(-1 - step) === 1 || correlations[1] > correlations[0] ? 1 : 0;
    yield { correlations, bit, predicted: predictions[bit], measured };
    loops = loops.map((loop) => loop.next(bit));
  }
}

function recentCorrelation(decisions: Decision[]): number {
  return meanOf(decisions.slice(-TRIAL_BITS).map(({ correlations, bit }) => correlations[bit]));
}

/** How many independent predictions a decision rests on. Traces with one input repeat the same ones. */
function predictionCount(readings: Reading[]): number {
  const repeats = new Map<string, number>();
  for (const input of readings.map((reading) => toHex(reading.input)))
    repeats.set(input, (repeats.get(input) ?? 0) + 1);
  return (WATCHED_LIMBS * readings.length) / Math.max(...repeats.values());
}

/** Whether the winners correlate better than the luckiest of all the runs of so many bits would with noise. */
function beatChance(decisions: Decision[], predictions: number): boolean {
  const scores = decisions
    .slice(UNUSUAL_STEPS)
    .map(({ correlations, bit }) => correlations[bit] * Math.sqrt(predictions));
  return isBeyondLuck(scores, decisions.length * Math.LN2);
}

function plotDecisions(decisions: Decision[], threshold: number): Evidence[] {
  const guesses = decisions.flatMap(({ correlations, bit }, step) =>
    correlations.map((correlation, guess): PlotPoint => [step, correlation, Number(guess !== bit)]),
  );
  const limbs = decisions
    .slice(-TRIAL_BITS)
    .flatMap(({ predicted, measured }) =>
      Array.from(itemAt(predicted, 0), (weight, limb): PlotPoint => [
        weight + MEAN_WEIGHT,
        itemAt(itemAt(measured, 0), limb) + MEAN_WEIGHT,
        0,
      ]),
    );
  return [plot({ ...GUESS_AXES, threshold }, guesses), plot(LIMB_AXES, limbs)];
}

function describeLoss(
  target: Target,
  { expected }: LimbReader,
  decisions: Decision[],
  traces: number,
): string {
  if (expected < FAINTEST)
    return 'Even on the attacker’s own unprotected device, hardly any sample follows the weights of the limbs. The leak is too faint for this attack.';
  const fell = `By step ${decisions.length} the better guess correlates at only ${recentCorrelation(decisions).toFixed(2)}, where the attacker’s own unprotected device gives ${expected.toFixed(2)}.`;
  if (target.label?.switches.randomizePoint === 'true')
    return `${fell} Point randomisation scales every value by a number that the attacker does not know, so no guess predicts it.`;
  if (isBlinded(target) && traces > 1)
    return `${fell} Blinding gives each trace a scalar of its own, so no one guess fits them all.`;
  return `${fell} Either the noise made a wrong guess win, and all that follows from it is wrong, or these traces do not show the values that their inputs give.`;
}

/** One pass along the scalar. It returns its last step, and whether more traces would leave that as it is. */
async function* attempt(
  target: Target,
  field: X448,
  reader: LimbReader,
  readings: Reading[],
): AsyncGenerator<ScalarStep, { step: ScalarStep; isFinal: boolean }> {
  const traces = readings.length;
  const fixed = isBlinded(target)
    ? toBits(0n, reader.stepCount).fill(UNKNOWN_BIT, CLAMPED_ZEROS)
    : startingBits(X448_SCALARS);
  // A winner is the better of two, so chance alone gives it 0.56 standard errors.
  const threshold = (reader.expected + 0.56 / Math.sqrt(WATCHED_LIMBS * traces)) / 2;
  const decisions: Decision[] = [];
  const predictions = predictionCount(readings);
  function bitsOf(trusted: Decision[]): Int8Array {
    const bits = fixed.slice();
    if (beatChance(trusted, predictions))
      for (const [step, { bit }] of trusted.entries()) bits[bits.length - 1 - step] = bit;
    return bits;
  }
  const stepOf = (explanation: string, rest?: Partial<ScalarStep>): ScalarStep =>
    scalarStep(METHOD, traces, explanation, {
      bits: bitsOf(decisions),
      evidence: plotDecisions(decisions, threshold),
      ...rest,
    });

  for (const decision of decideBits(target, field, readings, fixed)) {
    const count = decisions.push(decision);
    if (count >= TRIAL_BITS && recentCorrelation(decisions) < threshold) {
      const bits = bitsOf(decisions.slice(0, -2 * TRIAL_BITS));
      return { step: stepOf(describeLoss(target, reader, decisions, traces), { bits }), isFinal: false };
    }
    if (count > TRIAL_BITS / 2 && count % BITS_PER_STEP !== 0) continue;
    const [zero, one] = decision.correlations.map((correlation) => correlation.toFixed(2));
    const explanation = `Bit ${fixed.length - count} is taken for ${decision.bit}: a 0 correlates at ${zero}, and a 1 at ${one}.`;
    yield stepOf(explanation, { progress: count / fixed.length });
  }

  if (decisions.length === 0) {
    const explanation =
      'No step of the loop was found: the window of some trace has nothing that looks as the first one does on the attacker’s own device.';
    return { step: stepOf(explanation), isFinal: true };
  }
  if (decisions.length < fixed.length - CLAMPED_ZEROS) {
    const explanation = `The window holds only the first ${decisions.length} of the loop’s ${fixed.length} steps, and each bit needs all before it.`;
    return { step: stepOf(explanation), isFinal: true };
  }
  const key = await confirmWalk(target, X448_SCALARS, fromBits(bitsOf(decisions)));
  const unblinded = isBlinded(target)
    ? 'Reducing these bits modulo the group’s order took the blind away. '
    : '';
  if (key) return { step: stepOf(unblinded + CONFIRMED, { key }), isFinal: true };
  const isFinal = !canConfirm(target);
  return { step: stepOf(isFinal ? NO_PUBLIC_KEY : NOT_CONFIRMED), isFinal };
}

export async function* run({
  target,
  options,
}: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  if (target.inputSize !== X448_BYTES)
    throw new UserError(`ladder-cpa needs the ${X448_BYTES}-byte input of each trace.`);

  const isWithin = options.correlate ? options.correlate === 'within' : target.traceCount < FEWEST_TRACES;
  const budget = isWithin ? 1 : Math.min(target.traceCount, Math.max(...ATTEMPTS));
  if (!isWithin && budget < FEWEST_TRACES) {
    yield scalarStep(
      METHOD,
      budget,
      `Correlating across traces takes at least ${FEWEST_TRACES}. With fewer, correlate within one.`,
    );
    return;
  }

  const field = await loadField();
  const reader = await learnLimbs(target, field);
  const readings: Reading[] = [];
  for (const traces of [...ATTEMPTS.filter((count) => count < budget), budget]) {
    for await (const trace of tracesOf(target, { from: readings.length, to: traces }))
      readings.push({ input: trace.input, weights: reader.read(trace) });
    const lead = reader.expected * Math.sqrt(WATCHED_LIMBS * traces);
    const isLast = traces === budget || lead > AMPLE_LEAD || reader.expected < FAINTEST;
    const { step, isFinal } = yield* attempt(target, field, reader, readings);
    if (isLast || isFinal) {
      yield step;
      return;
    }
    yield { ...step, progress: 0 };
  }
}

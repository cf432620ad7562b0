// Correlation power analysis of a scalar multiplication (Coron, 1999). With the bits so far and the
// input point known, either value of the next bit predicts what the next doubling leaves.
import { itemAt } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import { correlationNoiseBand } from '../../../../statistics/thresholds.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint } from '../../../../techniques/evidence.ts';
import { tracesOf } from '../../../../techniques/segments.ts';
import { correlateCentred } from '../../../../techniques/vectors.ts';
import { CONFIRMED, NOT_CONFIRMED, type ScalarMethod, scalarStep } from '../../../curves/secret.ts';
import { P256_SCALARS } from '../../curve.ts';
import { findDoublings, NO_DOUBLING, type Profile, profileOperations, turnAfter } from '../../operations.ts';
import { completeKey, placeBits, shownCounts, type Steps, withLastStep } from '../../reading.ts';
import { startWalk, type Walk } from './walk.ts';
import { centred, learnWords, type WordReader } from './word-reader.ts';

const LEAST_TRACES = 3;
const FIRST_TRACES = 4;
/** No verdict against the attack rests on fewer. */
const FAIR_TRACES = 8;
/** By chance, the blinded scalars of a few traces share their first few bits. */
const MOST_SHARED_BITS = 8;

/** Chance alone may give the attacker's own device this correlation. */
const LEAST_EXPECTED = 0.15;
const TOO_NOISY =
  'There is too much noise: one trace of the attacker’s own device does not show which samples follow the running point.';

const METHOD: ScalarMethod = {
  format: P256_SCALARS,
  spent: 'traces',
  guessed: 'The next bit of the scalar, from the top.',
  predicted: 'The bits that are set, or that flip, in each word of X, Y and Z that the next doubling leaves.',
};

const SCORES: PlotAxes = {
  title: 'Both guesses at each bit, against the noise band',
  xName: 'key bit (position)',
  yName: 'correlation',
  classNames: ['guess 0', 'guess 1'],
};

const SCATTER: PlotAxes = {
  title: 'Prediction and measurement at the latest bit',
  xName: 'prediction less its mean (bits)',
  yName: 'power less its mean (leaked bits)',
  classNames: SCORES.classNames,
};

/** All that is kept of a trace: the words' readings in each doubling. */
interface TraceWords {
  start: Walk;
  readings: number[][];
}

/** Both guesses at one bit. */
interface Trial {
  scores: number[];
  scatter: PlotPoint[];
}

/** A descent from the leading 1, which ends where the doublings do, or at a bit that is not clear. */
interface Descent {
  read: number[];
  trials: Trial[];
  band: number;
  isStuck: boolean;
}

/** Centring costs each word one trace. */
const freedomOf = ({ wordCount }: WordReader, traces: number): number => wordCount * (traces - 1);
const bandOf = (reader: WordReader, traces: number): number =>
  correlationNoiseBand(2 * 256, freedomOf(reader, traces) + 1);

/** The correlation of these walks' predictions with the doubling of this turn, and the first traces' pairs of values. */
function test(
  reader: WordReader,
  walks: Walk[],
  traceWords: TraceWords[],
  turn: number,
): { score: number; xs: number[]; ys: number[] } {
  const predicted = centred(walks.map(({ doubled }) => reader.predict(doubled)));
  const measured = centred(traceWords.map(({ readings }) => itemAt(readings, turn)));
  return {
    score: correlateCentred(predicted, measured),
    xs: predicted.slice(0, FAIR_TRACES).flat(),
    ys: measured.slice(0, FAIR_TRACES).flat(),
  };
}

function descend(reader: WordReader, traceWords: TraceWords[], profile: Profile): Descent {
  const turns = Math.min(...traceWords.map(({ readings }) => readings.length));
  const band = bandOf(reader, traceWords.length);
  const read: number[] = [];
  const trials: Trial[] = [];
  let walks = traceWords.map(({ start }) => start);
  while (turnAfter([...read, 1], profile) < turns) {
    const guesses = [0, 1].map((bit) => walks.map((walk) => walk.next(bit)));
    const tests = guesses.map((each, bit) =>
      test(reader, each, traceWords, turnAfter([...read, bit], profile)),
    );
    const scores = tests.map(({ score }) => score);
    const scatter = tests.flatMap(({ xs, ys }, bit) =>
      xs.map((x, at): PlotPoint => [x, itemAt(ys, at), bit]),
    );
    trials.push({ scores, scatter });
    if (scores.filter((score) => score > band).length !== 1) return { read, trials, band, isStuck: true };
    const bit = scores.findIndex((score) => score > band);
    read.push(bit);
    walks = itemAt(guesses, bit);
  }
  return { read, trials, band, isStuck: false };
}

/** The first doubling depends on no bit of the key, so its score tells a hidden point from a hidden scalar. */
function firstScore(reader: WordReader, traceWords: TraceWords[]): number {
  const starts = traceWords.map(({ start }) => start);
  return test(reader, starts, traceWords, 0).score;
}

function whyStuck(reader: WordReader, traceWords: TraceWords[]): string {
  const { expected } = reader;
  const score = firstScore(reader, traceWords);
  const control = `a correlation of ${score.toFixed(2)}, where the attacker’s own device gives ${expected.toFixed(2)}`;
  return score > bandOf(reader, traceWords.length)
    ? `The first doubling is as predicted, with ${control}. But no one run of bits fits all the traces: the scalar differs from call to call.`
    : `Even the first doubling, which needs no guess, has ${control}. The device’s numbers do not follow from the input: the point is blinded, or its coordinates are random.`;
}

/** Whether the traces follow the predictions at all: at many bits, or at the doubling that needs no guess. */
function isEmerging(reader: WordReader, traceWords: TraceWords[], { read }: Descent): boolean {
  const band = correlationNoiseBand(1, freedomOf(reader, traceWords.length) + 1);
  return read.length > MOST_SHARED_BITS || firstScore(reader, traceWords) > band;
}

/** Whether a right guess would have cleared the band at every bit. It allows for error in `expected`. */
function isPlenty(reader: WordReader, traces: number): boolean {
  const { expected } = reader;
  return (
    traces >= FAIR_TRACES &&
    0.9 * expected - (4 * (1 - expected ** 2)) / Math.sqrt(freedomOf(reader, traces)) > bandOf(reader, traces)
  );
}

function shown({ read, trials, band }: Descent, count: number, top: number): Partial<ScalarStep> {
  const points = trials
    .slice(0, count)
    .flatMap(({ scores }, index) => scores.map((score, bit): PlotPoint => [top - 1 - index, score, bit]));
  return {
    ...(read.length > MOST_SHARED_BITS && { bits: placeBits(top, read.slice(0, count)) }),
    evidence: [plot({ ...SCORES, threshold: band }, points), plot(SCATTER, trials[count - 1]?.scatter ?? [])],
    findings: trials.slice(0, Math.min(count, 8)).map(({ scores }, index) => ({
      bit: top - 1 - index,
      guess0: itemAt(scores, 0),
      guess1: itemAt(scores, 1),
    })),
  };
}

async function* steps({ target, pace, hypothesis }: AttackContext): Steps {
  const profile = await profileOperations(target, 'point-cpa');
  const { traceCount, inputSize } = target;
  if (inputSize !== 64)
    throw new UserError(`point-cpa needs each trace’s input point, which is 64 bytes, but has ${inputSize}.`);
  if (typeof profile === 'string') return scalarStep(METHOD, 0, profile);
  if (traceCount < LEAST_TRACES)
    return scalarStep(
      METHOD,
      traceCount,
      `A correlation across traces takes at least ${LEAST_TRACES} of them.`,
    );
  const reader = learnWords(target, profile, hypothesis);
  if (reader.expected < LEAST_EXPECTED) return scalarStep(METHOD, 0, TOO_NOISY);
  const traceWords: TraceWords[] = [];
  let top = 255;

  for (let wanted = pace === 'all' ? traceCount : FIRST_TRACES; ; wanted *= 2) {
    const traces = Math.min(wanted, traceCount);
    for await (const trace of tracesOf(target, { from: traceWords.length, to: traces })) {
      const starts = findDoublings(trace, profile);
      if (starts[0] === undefined) return scalarStep(METHOD, traceWords.length + 1, NO_DOUBLING);
      top = profile.topBit(starts[0]);
      const readings = starts.map((start) => reader.read(trace, start));
      traceWords.push({ start: startWalk(target, trace.input), readings });
    }
    if (new Set(traceWords.map(({ start }) => start.doubled[0])).size === 1)
      return scalarStep(
        METHOD,
        traces,
        'The input is the same in every trace, so there is nothing to correlate.',
      );

    const descent = descend(reader, traceWords, profile);
    const { read, trials, isStuck } = descent;
    for (const count of shownCounts(pace, isStuck ? 0 : read.length)) {
      const [zero, one] = itemAt(trials, count - 1).scores.map((score) => score.toFixed(2));
      const sofar = `Bit ${top - count} is ${read[count - 1]}: guess 0 has a correlation of ${zero}, and guess 1 of ${one}.`;
      yield scalarStep(METHOD, traces, sofar, {
        ...shown(descent, count, top),
        progress: count / read.length,
      });
    }

    const step = (explanation: string, rest?: Partial<ScalarStep>): ScalarStep =>
      scalarStep(METHOD, traces, explanation, { ...shown(descent, trials.length, top), ...rest });
    // No doubling follows the last bit, and on the uniform device the last two may be in doubt.
    const key = isStuck ? null : await completeKey(target, read, 2);
    if (key) return step(`At each of ${read.length} bits, just one guess stood out. ${CONFIRMED}`, { key });
    if (!isStuck)
      return step(
        `${NOT_CONFIRMED} The window ends before the loop does, or the noise has hidden a doubling.`,
      );
    if (read.length <= MOST_SHARED_BITS && isPlenty(reader, traces))
      return step(whyStuck(reader, traceWords));
    const stuck = `With ${formatCount(traces)} traces, no one guess stands out after ${read.length} bits.`;
    const outlook = isEmerging(reader, traceWords, descent)
      ? 'The power does follow the predictions, so more traces may settle it.'
      : 'Nothing is emerging: the point may be hidden, or its leak too faint to show yet.';
    if (traces === traceCount) return step(`${stuck} The traces ran out. ${outlook}`);
    yield step(`${stuck} ${outlook}`, { progress: 0 });
  }
}

export const run = withLastStep(steps);

// From readings of a loop's swaps to the key: those of one trace, or their average over many.
import { columnOf, itemAt, sumOf } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { type Pace, stages } from '../../core/pace.ts';
import { type Evidence, type ScalarStep, UNKNOWN_BIT } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { FALSE_ALARM_CHANCE_PER_SET, tThreshold } from '../../statistics/thresholds.ts';
import { plot, type PlotPoint } from '../../techniques/evidence.ts';
import { firstTrace, type Trace, tracesOf } from '../../techniques/segments.ts';
import { meanOf } from '../../techniques/vectors.ts';
import { isAlwaysAdd, isBlinded } from './curve.ts';
import { FEWEST_STEADY } from './options.ts';
import {
  canConfirm,
  CONFIRMED,
  confirmScalar,
  confirmWalk,
  countKnown,
  fromBits,
  NO_PUBLIC_KEY,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  startingBits,
} from './secret.ts';
import { dropBlinded } from './short-blind.ts';
import type { SwapReader } from './swap-reader.ts';

/** A reading with log-odds below this is wrong more than once in 150 times. */
const DOUBTFUL = 5;

/** The least certain readings are tried both ways, unless more than this many are likely to be wrong. */
const SEARCHED = 6;
const MOST_EXPECTED_ERRORS = 3;

/** Averaging has done all that it can once the two kinds of step are this many standard errors apart. */
const AMPLE_SEPARATION = 20;

/** Averaging never stops before so many traces, since a t from fewer means little. */
const FEWEST_AVERAGED = 20;

const SHOWN_STEPS = 16;

interface Ladder {
  target: Target;
  method: ScalarMethod;
  reader: SwapReader;
  /** What to say if the reader has learnt nothing. */
  unreadable: string;
  /** How the bits were found, if not from the swaps’ own samples. */
  how?: string;
}

/**
 * The bits, lowest first, that these readings give. A reading of NaN loses its bit; and in a ladder, which
 * needs a running XOR, all that follow. `fixed` are the bits that are known beforehand.
 */
function walk(target: Target, readings: Float64Array, fixed: Int8Array): Int8Array {
  const bits = fixed.slice();
  let previous = 0;
  for (const [step, reading] of readings.entries()) {
    const position = readings.length - 1 - step;
    const before = isAlwaysAdd(target) ? 0 : previous;
    const isReadable = !Number.isNaN(reading) && before !== UNKNOWN_BIT;
    if (bits[position] === UNKNOWN_BIT && isReadable) bits[position] = before ^ Number(reading > 0);
    previous = itemAt(bits, position);
  }
  return bits;
}

const isSure = (reading: number): boolean => Math.abs(reading) >= DOUBTFUL;
const sureOnly = (readings: Float64Array): Float64Array =>
  readings.map((each) => (isSure(each) ? each : NaN));

function expectedErrors(readings: Float64Array): number {
  return sumOf(readings.map((reading) => 1 / (1 + Math.exp(Math.abs(reading || 0)))));
}

/** The readings as they stand, and then with some of the least certain turned over, the likeliest first. */
function* variantsOf(readings: Float64Array): Generator<Float64Array> {
  const size = (step: number): number => Math.abs(itemAt(readings, step));
  const searched = expectedErrors(readings) > MOST_EXPECTED_ERRORS ? 0 : SEARCHED;
  const weakest = [...readings.keys()]
    .sort((a, b) => size(a) - size(b))
    .slice(0, searched)
    .filter((step) => size(step) < 2 * DOUBTFUL);
  const cost = (steps: number[]): number => sumOf(steps.map(size));
  const subsets = weakest.reduce<number[][]>(
    (all, step) => all.flatMap((some) => [some, [...some, step]]),
    [[]],
  );
  for (const turned of subsets.sort((a, b) => cost(a) - cost(b)))
    yield readings.map((reading, step) => (turned.includes(step) ? Number(reading <= 0) : reading));
}

async function search(
  target: Target,
  readings: Float64Array,
  fixed: Int8Array,
  confirm: (scalar: bigint) => Promise<Uint8Array | null>,
): Promise<Uint8Array | null> {
  for (const variant of variantsOf(readings.map((reading) => reading || 0))) {
    const key = await confirm(fromBits(walk(target, variant, fixed)));
    if (key) return key;
  }
  return null;
}

/** `sure` has NaN for each reading that is in doubt. */
function plotReadings(title: string, readings: Float64Array, sure: Float64Array): Evidence {
  const points = Array.from(readings, (reading, step): PlotPoint => [
    step,
    reading,
    Number.isNaN(sure[step]) ? 2 : Number(reading > 0),
  ]);
  const axes = {
    title,
    xName: 'step of the loop (count)',
    yName: 'evidence for a swap (log-odds)',
    classNames: ['kept', 'swapped', 'in doubt'],
    threshold: 0,
  };
  return plot(
    axes,
    points.filter(([, reading]) => !Number.isNaN(reading)),
  );
}

/** Why some readings gave no key, if the trace or the reader is the cause. */
function obstacle({ target, reader, unreadable }: Ladder, readings: Float64Array): string | undefined {
  const missing = readings.filter(Number.isNaN).length;
  if (missing === readings.length)
    return 'No swap was found: nothing in the window looks as a swap does on the attacker’s own device. Either the window misses the loop, or the noise hides it.';
  if (missing > SEARCHED)
    return `The window holds only ${readings.length - missing} of the loop’s ${readings.length} swaps. Record the whole loop.`;
  if (!canConfirm(target)) return NO_PUBLIC_KEY;
  return reader.telling > 0 ? undefined : unreadable;
}

function describeDoubt(readings: Float64Array): string {
  const doubtful = readings.filter((reading) => !isSure(reading)).length;
  if (doubtful === 0) return NOT_CONFIRMED;
  return `${NOT_CONFIRMED} The noise leaves ${doubtful} of the ${readings.length} swaps in doubt, and about ${Math.ceil(expectedErrors(readings))} misread.`;
}

/** Unless it is given a trace, it reads the target's first. */
export async function* readOneTrace(
  ladder: Ladder,
  isWatched: boolean,
  trace?: Trace,
): AsyncGenerator<ScalarStep, void> {
  const { target, method, reader } = ladder;
  const { format } = method;
  const fixed = isBlinded(target) ? new Int8Array(reader.stepCount).fill(UNKNOWN_BIT) : startingBits(format);
  // A blinded scalar's highest step is there for a carry that hardly ever comes.
  if (isBlinded(target)) fixed[fixed.length - 1] = 0;
  const readings = reader.read(trace ?? (await firstTrace(target)));
  function showFirst(count: number): Partial<ScalarStep> {
    const shown = readings.map((reading, step) => (step < count ? reading : NaN));
    const sure = sureOnly(shown);
    return {
      bits: walk(target, sure, fixed),
      evidence: [plotReadings('Each swap of one trace', shown, sure)],
    };
  }
  for (let shown = 1; isWatched && shown <= SHOWN_STEPS; shown++) {
    const count = Math.round((readings.length * shown) / SHOWN_STEPS);
    const explanation = `${count} of the ${readings.length} swaps have been read.`;
    yield scalarStep(method, 1, explanation, { ...showFirst(count), progress: shown / (SHOWN_STEPS + 1) });
  }
  const key = await search(target, readings, fixed, (scalar) => confirmWalk(target, format, scalar));
  const unblinded = isBlinded(target) ? ' Reducing them modulo the group’s order took the blind away.' : '';
  const explanation = key
    ? `${ladder.how ?? `The ${readings.length} swaps of one trace gave the scalar’s bits.`}${unblinded} ${CONFIRMED}`
    : (obstacle(ladder, readings) ?? describeDoubt(readings));
  yield scalarStep(method, 1, explanation, { ...showFirst(readings.length), key });
}

/** Each step's mean reading, and NaN in its place wherever the traces do not agree on it. */
function averageOf(rows: Float64Array[], stepCount: number): { means: Float64Array; steady: Float64Array } {
  const means = new Float64Array(stepCount);
  const steady = new Float64Array(stepCount);
  const least =
    rows.length < FEWEST_STEADY ? NaN : tThreshold(stepCount, rows.length, FALSE_ALARM_CHANCE_PER_SET);
  for (let step = 0; step < stepCount; step++) {
    const column = columnOf(rows, step);
    const mean = meanOf(column);
    const variance = sumOf(column.map((reading) => (reading - mean) ** 2)) / (rows.length - 1);
    means[step] = mean;
    steady[step] = mean ** 2 * rows.length > least ** 2 * variance ? mean : NaN;
  }
  return { means, steady };
}

/** Reads the average of more and more traces. It tries no key before it has `fewest` of them. */
export async function* readAverage(ladder: Ladder, pace: Pace, fewest = 1): AsyncGenerator<ScalarStep, void> {
  const { target, method, reader } = ladder;
  const { format } = method;
  const fixed = startingBits(format);
  const rows: Float64Array[] = [];
  for (const range of stages(pace === 'watched' ? pace : 'stepped', target.traceCount)) {
    for await (const trace of tracesOf(target, range)) {
      const readings = reader.read(trace);
      // A trace that shows no loop, as after a missed trigger, must not spoil the average.
      if (!readings.every(Number.isNaN)) rows.push(readings);
    }
    const traces = range.to;
    const { means, steady } = averageOf(rows, reader.stepCount);
    // The steps above the key's own belong to the blind.
    const totals = means.slice(-fixed.length).map((mean) => mean * rows.length);
    const bits = walk(target, steady.slice(-fixed.length), fixed);
    if (isBlinded(target)) dropBlinded(bits, fixed, bits.lastIndexOf(UNKNOWN_BIT));
    const shown = { bits, evidence: [plotReadings('Each swap, averaged over the traces', means, steady)] };

    const key =
      traces < fewest
        ? null
        : await search(target, totals, fixed, (scalar) => confirmScalar(target, format, scalar));
    if (key) {
      yield scalarStep(method, traces, `The swaps of the average trace gave the key’s bits. ${CONFIRMED}`, {
        ...shown,
        key,
      });
      return;
    }

    const known = `${countKnown(bits)} of the key’s ${bits.length} bits are known.`;
    const isAmple = reader.separation * Math.sqrt(traces) > AMPLE_SEPARATION;
    const blocked = obstacle(ladder, means);
    if (traces < target.traceCount && (traces < FEWEST_AVERAGED || !(isAmple || blocked))) {
      yield scalarStep(method, traces, known, { ...shown, progress: traces / target.traceCount });
      continue;
    }
    const cause =
      isAmple && isBlinded(target)
        ? 'Blinding makes the other swaps differ from call to call, so they average to nothing, however many traces there are.'
        : `The traces ran out after ${formatCount(traces)}.`;
    yield scalarStep(method, traces, blocked ?? `${known} ${cause}`, shown);
    return;
  }
}

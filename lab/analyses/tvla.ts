// Test vector leakage assessment: do traces of one fixed input, or key, differ from those of random ones?
import { formatCount, UserError } from '../../emulator/errors.ts';
import { type Bench, splitRange } from '../attacker/bench.ts';
import { lastOf, type Pace, stages } from '../attacker/pace.ts';
import type { Statistics } from '../statistics/shared.ts';
import { CUSTOMARY_T, FALSE_ALARM_CHANCE_PER_SET, tThreshold } from '../statistics/thresholds.ts';

/** What the random group draws afresh for each trace. */
export const VARIED = ['input', 'key'] as const;
export type Varied = (typeof VARIED)[number];

/** An experiment's `inputs` for each. */
export const INPUTS_VARYING = { input: 'fixed-vs-random', key: 'fixed-vs-random-key' } as const;

export interface TvlaOptions {
  order: 1 | 2;
  pace: Pace;
  /** With 2, the traces are dealt into two sets, and a sample leaks only if it crosses in both. */
  setCount?: 1 | 2;
  /** Only for the explanation: the bench has made its groups already. */
  varied?: Varied;
  /** The traces in each step, in place of the pace's, if they are long ones. */
  longStep?: number;
}

/** What one set of traces says by itself. */
export interface SetResult {
  traces: number;
  maxT: number;
  /** The samples past the threshold, and those past the customary 4.5. */
  crossings: number;
  customaryCrossings: number;
}

export interface TvlaResult {
  traces: number;
  /** Welch's t at each sample: fixed against random. Of two sets, what both bear out. */
  t: Float64Array;
  /** The greatest size of t, and its sample. */
  maxT: number;
  position: number;
  threshold: number;
  leaks: boolean;
  leakingSamples: number;
  sets: SetResult[];
  explanation: string;
}

export type Peak = Pick<TvlaResult, 'maxT' | 'position' | 'leakingSamples'>;

/** With fewer, a group's variance is too poorly known for any t to mean much. */
const LEAST_PER_GROUP = 5;

/** From this many samples on, reading the result costs as much as some traces, and 1,000 take seconds. */
const LONG_TRACE = 2 ** 19;

export function peakOf(t: Float64Array, threshold: number): Peak {
  let [maxT, position, leakingSamples] = [0, 0, 0];
  for (let sample = 0; sample < t.length; sample++) {
    const size = Math.abs(t[sample] ?? 0);
    if (size > maxT) [maxT, position] = [size, sample];
    if (size > threshold) leakingSamples++;
  }
  return { maxT, position, leakingSamples };
}

/** Leaves in `t` the value that is nearer to zero, or zero where the signs differ. */
function keepAgreement(t: Float64Array, other: Float64Array): void {
  for (let sample = 0; sample < t.length; sample++) {
    const [first, second] = [t[sample] ?? 0, other[sample] ?? 0];
    t[sample] = first * second <= 0 ? 0 : Math.abs(first) < Math.abs(second) ? first : second;
  }
}

/** Deals each group's traces to the sets in turn, so that both get half of it in whatever order they come. */
class Dealer {
  /** Of the fixed and the random group of the first set, and then of the second. */
  readonly sizes: number[];
  private readonly dealt = [0, 0];

  constructor(private readonly setCount: number) {
    this.sizes = Array<number>(2 * setCount).fill(0);
  }

  /** For each trace, its index in `sizes`. */
  deal(groups: Uint8Array): Uint8Array {
    const { dealt, sizes, setCount } = this;
    return groups.map((group) => {
      const turn = dealt[group] ?? 0;
      const pile = 2 * (turn % setCount) + group;
      [dealt[group], sizes[pile]] = [turn + 1, (sizes[pile] ?? 0) + 1];
      return pile;
    });
  }
}

function explain(
  { traces, t, leakingSamples, sets }: Omit<TvlaResult, 'explanation'>,
  sizes: number[],
  { order, varied = 'input' }: TvlaOptions,
): string {
  if (Math.min(...sizes) < LEAST_PER_GROUP) {
    const had = new Intl.ListFormat('en-GB').format(sizes.map(String));
    return `Nothing can be said: each group needs at least ${LEAST_PER_GROUP} traces, and they have ${had}.`;
  }
  const moment = order === 1 ? 'mean' : 'variance';
  const lone = sets.reduce((sum, { crossings }) => sum + crossings - leakingSamples, 0);
  const aside =
    lone > 0 ? ` Crossings that the other set does not repeat are left out: ${formatCount(lone)}.` : '';
  if (leakingSamples > 0)
    return `It leaks: at ${formatCount(leakingSamples)} of ${formatCount(t.length)} samples, the ${moment} depends on the ${varied}.${aside}`;
  if (sets.every(({ maxT }) => maxT === 0))
    return `No sample’s ${moment} differs at all between the groups. The traces may be constant.`;
  return `No leak in the ${moment} was found with ${formatCount(traces)} traces. More traces could still show one.${aside}`;
}

/** `curves` has each set's t, and is overwritten. */
function judge(curves: Float64Array[], sizes: number[], options: TvlaOptions): TvlaResult {
  const [t = new Float64Array(), second] = curves;
  const smallest = Math.min(...sizes);
  const chance = second && FALSE_ALARM_CHANCE_PER_SET;
  const threshold = tThreshold(t.length, Math.max(LEAST_PER_GROUP, smallest), chance);
  const sets = curves.map((curve, set) => {
    if (smallest < LEAST_PER_GROUP) curve.fill(0);
    const { maxT, leakingSamples: crossings } = peakOf(curve, threshold);
    const traces = (sizes[2 * set] ?? 0) + (sizes[2 * set + 1] ?? 0);
    return { traces, maxT, crossings, customaryCrossings: peakOf(curve, CUSTOMARY_T).leakingSamples };
  });
  if (second) keepAgreement(t, second);
  const peak = peakOf(t, threshold);
  const traces = sizes.reduce((sum, size) => sum + size);
  const result = { traces, t, ...peak, threshold, leaks: peak.leakingSamples > 0, sets };
  return { ...result, explanation: explain(result, sizes, options) };
}

/** A result for each stage of the pace. Under `enough`, it stops at the first leak. */
export async function* tvlaSteps(
  bench: Bench,
  statistics: Statistics,
  options: TvlaOptions,
): AsyncGenerator<TvlaResult, void> {
  const { order, pace, setCount = 1, longStep } = options;
  if (!bench.hasGroups)
    throw new UserError(
      'These traces are not split into a fixed and a random group. Capture them with --tvla, or say which table holds the groups.',
    );
  const [welch, dealer] = [statistics.welch(bench.sampleCount, order, setCount), new Dealer(setCount)];
  const steps =
    longStep && bench.sampleCount >= LONG_TRACE
      ? splitRange({ from: 0, to: bench.traceCount }, longStep)
      : stages(pace, bench.traceCount);
  for (const step of steps) {
    for await (const batch of bench.capture(step, { outputs: false }))
      await welch.add(batch, dealer.deal(batch.groups));
    const curves = [];
    for (let set = 0; set < setCount; set++) curves.push(await welch.values(set));
    const result = judge(curves, dealer.sizes, options);
    yield result;
    if (result.leaks && pace === 'enough') return;
  }
}

export function tvla(
  bench: Bench,
  statistics: Statistics,
  order: 1 | 2,
  varied?: Varied,
): Promise<TvlaResult> {
  return lastOf(tvlaSteps(bench, statistics, { order, varied, pace: 'all' }));
}

// Test vector leakage assessment: do traces of one fixed input, or key, differ from those of random ones?
import { itemAt, sumOf } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { splitRange } from '../../../common/range.ts';
import { lastOf, type Pace, stages } from '../../core/pace.ts';
import type { Batch, Target } from '../../core/target.ts';
import { keepStronger, pairsAmong, type PairScan } from '../../statistics/pairs.ts';
import { productsThreshold } from '../../statistics/products-threshold.ts';
import type { SharedWelch, Statistics } from '../../statistics/shared.ts';
import { CUSTOMARY_T, FALSE_ALARM_CHANCE_PER_SET, tThreshold } from '../../statistics/thresholds.ts';
import type { Varied } from './analysis.ts';
import { explain, explainTooFew } from './explanation.ts';
import { scannedPairs, untestedPairs } from './pairs.ts';
import type { TvlaResult } from './result.ts';

interface TvlaOptions {
  order: 1 | 2;
  pace: Pace;
  /** With 2, the traces are dealt into two sets, and a sample leaks only if it crosses in both. */
  setCount?: 1 | 2;
  /** Only for the explanation: the target has made its groups already. */
  varied?: Varied;
  /** The traces in each step, in place of the pace's, if they are long ones. */
  longStep?: number;
}

export type Peak = Pick<TvlaResult, 'maxT' | 'position' | 'leakingSamples'>;

/** With fewer, a group's variance is too poorly known for any t to mean much. */
const LEAST_PER_GROUP = 5;

/** From this many samples on, reading the result costs as much as some traces, and 1,000 take seconds. */
const LONG_TRACE = 2 ** 19;

export function peakOf(t: Float64Array, threshold: number): Peak {
  let maxT = 0;
  let position = 0;
  let leakingSamples = 0;
  for (let sample = 0; sample < t.length; sample++) {
    const size = Math.abs(t[sample] ?? 0);
    if (size > maxT) {
      maxT = size;
      position = sample;
    }
    if (size > threshold) leakingSamples++;
  }
  return { maxT, position, leakingSamples };
}

/** Leaves in `t` the value that is nearer to zero, or zero where the signs differ. */
function keepAgreement(t: Float64Array, other: Float64Array): void {
  for (let sample = 0; sample < t.length; sample++) {
    const first = t[sample] ?? 0;
    const second = other[sample] ?? 0;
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
      const turn = itemAt(dealt, group);
      const pile = 2 * (turn % setCount) + group;
      dealt[group] = turn + 1;
      sizes[pile] = itemAt(sizes, pile) + 1;
      return pile;
    });
  }
}

/** What the samples show one by one. */
interface Singles {
  /** Each set's t. */
  curves: Float64Array[];
  /** As `Dealer.sizes`. */
  sizes: number[];
}

/** It overwrites the curves. */
function judge({ curves, sizes }: Singles, options: TvlaOptions, scan?: PairScan): TvlaResult {
  const { order, varied = 'input' } = options;
  const t = curves[0] as Float64Array;
  const second = curves[1];
  const smallest = Math.min(...sizes);
  const hasEnough = smallest >= LEAST_PER_GROUP;
  const untested = order === 2 ? untestedPairs(t.length, hasEnough) : undefined;
  const testCount = t.length + (untested?.status === 'pending' ? untested.total : 0);
  const chance = second && FALSE_ALARM_CHANCE_PER_SET;
  const thresholdFor = order === 1 ? tThreshold : productsThreshold;
  const threshold = thresholdFor(testCount, Math.max(LEAST_PER_GROUP, smallest), chance);

  const sets = curves.map((curve, set) => {
    if (!hasEnough) curve.fill(0);
    const paired = scan?.sets[set]?.slice();
    if (paired) keepStronger(paired, curve);
    const { maxT, leakingSamples: crossings } = peakOf(paired ?? curve, threshold);
    const customaryCrossings = peakOf(paired ?? curve, CUSTOMARY_T).leakingSamples;
    const traces = sumOf(sizes.slice(2 * set, 2 * set + 2));
    return { traces, maxT, crossings, customaryCrossings };
  });
  if (second) keepAgreement(t, second);
  const alone = peakOf(t, threshold);
  if (scan) keepStronger(t, scan.t);
  const peak = scan ? peakOf(t, threshold) : alone;

  const pairs = scan ? scannedPairs(scan, threshold) : untested;
  const findings = {
    traces: sumOf(sizes),
    t,
    ...peak,
    threshold,
    leaks: peak.leakingSamples > 0,
    isTooFew: !hasEnough,
    sets,
    pairs,
  };
  const explanation = hasEnough
    ? explain(findings, alone.leakingSamples, varied)
    : explainTooFew(sizes, LEAST_PER_GROUP);
  return { ...findings, explanation };
}

/** All the traces once more, with each one's index in a dealer's `sizes` as its group. */
async function* dealtAgain(target: Target, setCount: number): AsyncGenerator<Batch, void> {
  const dealer = new Dealer(setCount);
  for await (const batch of target.capture(
    { from: 0, to: target.traceCount },
    { outputs: false, isRepeat: true },
  ))
    yield { ...batch, groups: dealer.deal(batch.groups) };
}

async function singlesOf(welch: SharedWelch, { sizes }: Dealer): Promise<Singles> {
  const curves = [];
  for (let set = 0; set < sizes.length / 2; set++) curves.push(await welch.values(set));
  return { curves, sizes };
}

/** A product is centred on its group's means, so the pairs must wait for the last trace. */
async function* pairScans(
  target: Target,
  statistics: Statistics,
  welch: SharedWelch,
  { sets, threshold }: TvlaResult,
): AsyncGenerator<PairScan, void> {
  const centres = [];
  for (let group = 0; group < 2 * sets.length; group++) centres.push(await welch.centres(group));
  const read = (): AsyncGenerator<Batch> => dealtAgain(target, sets.length);
  let shownPercent = 0;
  for await (const scan of statistics.pairs({ centres, threshold, read })) {
    // A page keeps every step, so there are at most 100.
    const percent = Math.floor((100 * scan.tested) / pairsAmong(scan.t.length));
    if (percent !== shownPercent) yield scan;
    shownPercent = percent;
  }
}

/** Whether no step follows this one. */
export function isFinal({ traces, pairs }: TvlaResult, target: Target): boolean {
  return traces === target.traceCount && pairs?.status !== 'pending';
}

/**
 * A result for each stage of the pace, and then, at order 2, for each further share of the pairs.
 * Under `enough`, it stops at the first leak.
 */
export async function* tvlaSteps(
  target: Target,
  statistics: Statistics,
  options: TvlaOptions,
): AsyncGenerator<TvlaResult, void> {
  const { order, pace, setCount = 1, longStep } = options;
  if (!target.hasGroups)
    throw new UserError(
      'These traces are not split into a fixed and a random group. Say which table holds the groups, or capture them anew with a fixed input in a random half of the calls.',
    );
  const welch = statistics.welch(target.sampleCount, order, setCount);
  const dealer = new Dealer(setCount);
  const steps =
    longStep && target.sampleCount >= LONG_TRACE
      ? splitRange({ from: 0, to: target.traceCount }, longStep)
      : stages(pace, target.traceCount);
  const isEnough = ({ leaks }: TvlaResult): boolean => leaks && pace === 'enough';

  let result: TvlaResult | undefined;
  for (const step of steps) {
    for await (const batch of target.capture(step, { outputs: false }))
      await welch.add(batch, dealer.deal(batch.groups));
    result = judge(await singlesOf(welch, dealer), options);
    yield result;
    if (isEnough(result)) return;
  }
  if (result?.pairs?.status !== 'pending') return;

  for await (const scan of pairScans(target, statistics, welch, result)) {
    const paired = judge(await singlesOf(welch, dealer), options, scan);
    yield paired;
    if (isEnough(paired)) return;
  }
}

export function tvla(
  target: Target,
  statistics: Statistics,
  order: 1 | 2,
  varied?: Varied,
): Promise<TvlaResult> {
  return lastOf(tvlaSteps(target, statistics, { order, varied, pace: 'all' }));
}

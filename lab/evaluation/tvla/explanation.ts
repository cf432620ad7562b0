// A leakage test's result, in words.
import { sumOf } from '../../../common/arrays.ts';
import { formatCount, listOf } from '../../../common/format.ts';
import type { Varied } from './analysis.ts';
import { MOST_PAIRED_SAMPLES, type PairsResult } from './pairs.ts';
import type { TvlaResult } from './result.ts';

type Findings = Omit<TvlaResult, 'explanation'>;

/** `sizes` counts the traces in each group. */
export function explainTooFew(sizes: number[], least: number): string {
  const had = listOf(sizes.map(String));
  return `Nothing can be said: each group needs at least ${least} traces, and they have ${had}.`;
}

function describeLeaks({ t, pairs }: Findings, leakingAlone: number, varied: Varied): string {
  const moment = pairs ? 'variance' : 'mean';
  const places = [];
  if (leakingAlone > 0)
    places.push(
      `at ${formatCount(leakingAlone)} of ${formatCount(t.length)} samples, the ${moment} depends on the ${varied}`,
    );
  if (pairs && pairs.leaking > 0)
    places.push(
      `in ${formatCount(pairs.leaking)} of ${formatCount(pairs.tested)} pairs of samples, the covariance depends on the ${varied}`,
    );
  return `It leaks: ${places.join('; and ')}.`;
}

function describeQuiet({ traces, sets, pairs }: Findings): string {
  if (sets.every(({ maxT }) => maxT === 0))
    return `No sample’s ${pairs ? 'variance' : 'mean'} differs at all between the groups. The traces may be constant.`;
  let subject = pairs ? 'the variance of single samples' : 'the mean';
  if (pairs && pairs.tested > 0) subject += `, or in ${formatCount(pairs.tested)} pairs of them,`;
  return `No leak in ${subject} was found with ${formatCount(traces)} traces. More traces could still show one.`;
}

function describeUntested({ status, total, tested }: PairsResult): string | null {
  if (status === 'needs-window')
    return `Pairs of samples are untested, and a masking usually leaks there. They need a window of at most ${formatCount(MOST_PAIRED_SAMPLES)} samples.`;
  if (status !== 'pending') return null;
  if (tested === 0) return 'Pairs of samples are tested once all the traces are in.';
  return `${formatCount(total - tested)} pairs are still to be tested.`;
}

/** `leakingAlone` counts the samples that leak without a partner. */
export function explain(findings: Findings, leakingAlone: number, varied: Varied): string {
  const { leaks, leakingSamples, sets, pairs } = findings;
  const unrepeated = sumOf(sets.map(({ crossings }) => crossings - leakingSamples));
  const sentences = [
    leaks ? describeLeaks(findings, leakingAlone, varied) : describeQuiet(findings),
    unrepeated > 0 &&
      `Crossings that the other set does not repeat are left out: ${formatCount(unrepeated)}.`,
    pairs && describeUntested(pairs),
  ];
  return sentences.filter(Boolean).join(' ');
}

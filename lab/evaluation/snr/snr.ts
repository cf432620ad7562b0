// The signal-to-noise ratio: sort traces by one input byte, and see where the classes' means differ.
// It needs no key and no prediction, and shows where anything that follows from that byte leaks.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { type Pace, stages } from '../../core/pace.ts';
import type { Target } from '../../core/target.ts';
import type { Statistics } from '../../statistics/shared.ts';
import { snrByChance } from '../../statistics/thresholds.ts';

export interface SnrResult {
  traces: number;
  /** At each sample: the variance of the classes' means over the mean of their variances. */
  snr: Float64Array;
  /** The greatest ratio, and its sample. */
  maxSnr: number;
  position: number;
  /** What chance alone gives on average, as means of few traces differ too; and what it never passes. */
  noiseFloor: number;
  noiseBand: number;
  explanation: string;
}

/** A class shows its noise only from its second trace on. It takes this many such traces to know it. */
const LEAST_REPEATS = 30;

function judge(snr: Float64Array, traces: number, classCount: number, part: number): SnrResult {
  const nothing = (explanation: string): SnrResult => ({
    traces,
    snr: snr.fill(0),
    maxSnr: 0,
    position: 0,
    noiseFloor: 0,
    noiseBand: 0,
    explanation,
  });
  if (traces - classCount < LEAST_REPEATS) {
    return nothing(
      `Nothing can be said yet: noise shows only between traces with the same input byte, and that takes ${LEAST_REPEATS} repeats. There are ${traces - classCount}.`,
    );
  }
  if (classCount === 1) return nothing(`Input byte ${part} never changed, so there is no signal to measure.`);
  const position = snr.reduce((best, ratio, sample) => (ratio > (snr[best] ?? 0) ? sample : best), 0);
  const maxSnr = snr[position] ?? 0;
  if (maxSnr === 0)
    return nothing('The samples are the same in every trace, so there is neither signal nor noise.');

  const { floor, band } = snrByChance(snr.length, traces, classCount);
  const count = snr.reduce((sum, ratio) => sum + Number(ratio > band), 0);
  const chance = `With ${formatCount(traces)} traces, chance alone gives about ${floor.toPrecision(2)}.`;
  const explanation =
    count === 0
      ? `No sample’s mean depends on input byte ${part} more than chance explains. ${chance}`
      : `At ${formatCount(count)} of ${formatCount(snr.length)} samples the mean depends on input byte ${part}, most at sample ${position}. ${chance}`;
  return { traces, snr, maxSnr, position, noiseFloor: floor, noiseBand: band, explanation };
}

/** `part` is the input byte, from 0. */
export async function* snr(
  target: Target,
  statistics: Statistics,
  { part, pace }: { part: number; pace: Pace },
): AsyncGenerator<SnrResult, void> {
  const { inputSize } = target;
  if (inputSize === 0) throw new UserError('The SNR sorts traces by their inputs, and there are none.');
  if (!Number.isInteger(part) || part < 0 || part >= inputSize)
    throw new UserError(`There is no input byte ${part}. Choose from 0 to ${inputSize - 1}.`);
  const sums = statistics.correlation(target.sampleCount, 1);
  const seen = new Set<number>();
  for (const stage of stages(pace, target.traceCount)) {
    for await (const batch of target.capture(stage)) {
      const labels = batch.inputs.filter((_, index) => index % inputSize === part);
      for (const label of labels) seen.add(label);
      await sums.add(batch, labels);
    }
    yield judge(await sums.snr(0), stage.to, seen.size, part);
  }
}

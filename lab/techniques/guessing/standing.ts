// When a guess stands out from the noise. On noise alone, some part of a key does so in at most 1 run of 20,
// at any of the run's steps.
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { GuessPart } from '../../core/steps.ts';
import {
  addTo,
  correlationNeeded,
  evidenceInCorrelation,
  evidenceInPairs,
  evidenceNeeded,
  type Histogram,
} from '../../statistics/chance.ts';

/**
 * The chance of a false alarm at each of 16 parts. The last step may err in 16 runs of 1,000, and up to 70 earlier
 * ones share the other 34: so a verdict is the same whether or not it was watched on its way.
 */
const CHANCE_AT_END = 1e-3;
const CHANCE_ON_THE_WAY = 3e-5;

/** So many traces are kept whole. Up to here a guess is tested on them, and beyond by a bound. */
const KEPT_TRACES = 300;

/** One scoring of the guesses. */
export interface Look {
  traces: number;
  isLast: boolean;
  watched: boolean;
}

/** What a leader must reach, as evidence and as a correlation. */
export interface Threshold {
  evidence: number;
  correlation: number;
}

/** `comparisons` counts a part's guesses times the samples that each may choose its best from. */
export function thresholdFor({ traces, isLast }: Look, comparisons: number): Threshold {
  const evidence = evidenceNeeded(Math.max(1, comparisons), isLast ? CHANCE_AT_END : CHANCE_ON_THE_WAY);
  return { evidence, correlation: correlationNeeded(evidence, traces) };
}

/** A part as its scorer sees it. */
export interface Rating extends Omit<GuessPart, 'isAboveNoise' | 'standsOut'> {
  /** Between the first leader's predictions and the measurements. It is 0 if the scorer rules the leader out. */
  correlation: number;
}

/** How one part's leader meets a trace. */
export interface Comparison {
  predict(label: number): number;
  measure(trace: Samples): number;
}

/** For each part of each trace: its known byte, and above that any second one that the prediction needs. */
export type Labels = Uint8Array | Uint16Array;

/** What is remembered of the traces, to test a leader on: the first ones whole, and how often each label came. */
export class TraceRecord {
  private readonly kept: { trace: Samples; labels: Labels }[] = [];
  private readonly labelCounts: Uint32Array;
  private traces = 0;

  constructor(
    private readonly partCount: number,
    private readonly labelValues = 256,
  ) {
    this.labelCounts = new Uint32Array(labelValues * partCount);
  }

  add(labels: Labels, traceAt: (row: number) => Samples): void {
    const { partCount, labelValues, labelCounts, kept } = this;
    for (let row = 0; row * partCount < labels.length; row++, this.traces++) {
      const start = row * partCount;
      if (kept.length < KEPT_TRACES)
        kept.push({ trace: traceAt(row).slice(), labels: labels.slice(start, start + partCount) });
      for (let part = 0; part < partCount; part++)
        (labelCounts[labelValues * part + (labels[start + part] as number)] as number)++;
    }
  }

  /** The leader's prediction beside the measurement, for each trace that was kept. */
  pairs(part: number, comparison: Comparison): [predicted: number, measured: number][] {
    return this.kept.map(({ trace, labels }) => [
      comparison.predict(labels[part] as number),
      comparison.measure(trace),
    ]);
  }

  /** Whether no shuffle of the traces is likely to correlate so well, in any of the threshold's comparisons. */
  isAboveNoise(part: number, comparison: Comparison, correlation: number, threshold: Threshold): boolean {
    if (threshold.correlation === 1 || Math.abs(correlation) <= threshold.correlation) return false;
    if (this.traces <= KEPT_TRACES) {
      const signed = Math.sign(correlation) * threshold.correlation;
      return evidenceInPairs(this.pairs(part, comparison), signed) > threshold.evidence;
    }
    const predictions: Histogram = new Map();
    this.labelCounts
      .subarray(this.labelValues * part, this.labelValues * (part + 1))
      .forEach((count, label) => {
        if (count > 0) addTo(predictions, comparison.predict(label), count);
      });
    return evidenceInCorrelation(correlation, predictions, this.traces) > threshold.evidence;
  }
}

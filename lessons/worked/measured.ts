// Small attacks on real traces of plain AES, kept whole so that a picture can show every trace.
import { columnOf, itemAt, sumOf, upTo } from '../../common/arrays.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import type { Settings } from '../../lab/core/experiment.ts';
import { traceInBits } from '../../lab/core/target.ts';
import { weightOfWord } from '../../lab/statistics/limbs.ts';
import { predictionHelpers } from '../../lab/systems/aes/predictions.ts';
import { correlate, dot, indexOfGreatest, meanOf } from '../../lab/techniques/vectors.ts';
import { openDeviceTarget } from '../../lab/victim/device-target.ts';
import type { Job } from '../../lab/workers/job.ts';

export interface Recorded {
  /** In leaked bits. */
  traces: number[][];
  inputs: Uint8Array[];
}

/** For a few hundred short traces. */
export async function record(
  job: Job,
  device: string,
  settings: Omit<Settings, 'device'>,
): Promise<Recorded> {
  const target = await openDeviceTarget(job, experimentOn({ device, ...settings }, 'start'));
  const { traceCount, inputSize, scale } = target;
  const recorded: Recorded = { traces: [], inputs: [] };
  for await (const batch of target.capture({ from: 0, to: traceCount }, { outputs: false }))
    for (const index of upTo(batch.count)) {
      recorded.traces.push([...traceInBits(batch, index, scale)]);
      recorded.inputs.push(batch.inputs.slice(index * inputSize, (index + 1) * inputSize));
    }
  return recorded;
}

export function meanTraceOf(traces: number[][]): number[] {
  return itemAt(traces, 0).map((_, sample) => meanOf(columnOf(traces, sample)));
}

/** All that is found from the traces and their inputs. The key is not looked at. */
export interface FirstByte {
  /** The start of `sub_bytes`. */
  traces: number[][];
  /** For each guess, the output of the S-box in each call. */
  outputs: number[][];
  /** The sample that some guess predicts best, and its value in each trace. */
  sample: number;
  measured: number[];
  /** For each guess, at that sample. */
  correlations: number[];
  best: number;
}

const SAMPLES_KEPT = 40;

/** CPA on the first byte of the key. */
export async function attackFirstByte(job: Job, seed: number, count: number, noise = 1): Promise<FirstByte> {
  const recorded = await record(job, 'aes/plain', { seed, traces: count, noise, window: 'sub_bytes' });
  const { sbox } = await predictionHelpers();
  const traces = recorded.traces.map((trace) => trace.slice(0, SAMPLES_KEPT));
  const outputs = upTo(256).map((guess) =>
    recorded.inputs.map((input) => itemAt(sbox, itemAt(input, 0) ^ guess)),
  );
  const weights = outputs.map((each) => each.map(weightOfWord));
  const fits = meanTraceOf(traces).map((mean, sample) => {
    const centred = columnOf(traces, sample).map((value) => value - mean);
    return Math.max(...weights.map((predicted) => dot(predicted, centred)));
  });
  const sample = indexOfGreatest(fits);
  const measured = columnOf(traces, sample);
  const correlations = weights.map((predicted) => correlate(predicted, measured));
  return { traces, outputs, sample, measured, correlations, best: indexOfGreatest(correlations) };
}

/** The first `count` traces, by the lowest bit that the guess predicts: the zeros, and the ones. */
export function pilesOf({ traces, outputs }: FirstByte, guess: number, count: number): number[][][] {
  const predicted = itemAt(outputs, guess);
  return [0, 1].map((bit) =>
    traces.slice(0, count).filter((_, index) => itemAt(predicted, index) % 2 === bit),
  );
}

/** For each trace, how many samples later than the first it is, by the least sum of squared gaps. */
export function shiftsOf(traces: number[][], most: number): number[] {
  const pattern = itemAt(traces, 0).slice(most, -most);
  return traces.map((trace) => {
    const mismatchAt = (start: number): number =>
      sumOf(pattern.map((value, index) => (itemAt(trace, start + index) - value) ** 2));
    return indexOfGreatest(upTo(2 * most + 1).map((start) => -mismatchAt(start))) - most;
  });
}

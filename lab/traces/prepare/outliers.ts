// Drops the traces that look least like the rest, such as those of a missed trigger.
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Watch } from '../../core/pace.ts';
import type { Batch, Target } from '../../core/target.ts';
import { allocateLike } from '../tables/table.ts';
import { tracesOf } from './transform.ts';

/** The median absolute deviation of a normal distribution, in standard deviations. */
const NORMAL_DEVIATION = 0.6745;

const medianOf = (values: Float64Array): number => values.toSorted()[values.length >> 1] ?? 0;

function distanceBetween(trace: Samples, usual: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < usual.length; at++) sum += ((trace[at] ?? 0) - (usual[at] ?? 0)) ** 2;
  return Math.sqrt(sum);
}

function withRows(batch: Batch, rows: number[]): Batch {
  function picked<Values extends Samples | Uint8Array>(values: Values): Values {
    const size = values.length / batch.count;
    const kept = allocateLike(values as Samples, rows.length * size);
    for (const [place, row] of rows.entries())
      kept.set(values.subarray(row * size, (row + 1) * size), place * size);
    return kept as Values;
  }
  const { samples, inputs, outputs, groups, lengths } = batch;
  return {
    samples: picked(samples),
    inputs: picked(inputs),
    outputs: picked(outputs),
    groups: picked(groups),
    count: rows.length,
    width: batch.width,
    lengths: Uint32Array.from(rows, (row) => lengths[row] ?? 0),
  };
}

/**
 * A trace goes if its distance from the median of the `first` ones is `limit` standard deviations above the
 * usual distance. Medians stand for mean and deviation, which the outliers themselves would spoil.
 */
export async function withoutOutliers(
  target: Target,
  first: Samples[],
  limit: number,
  { report, signal }: Watch,
): Promise<Target> {
  const usual = Float64Array.from({ length: target.sampleCount }, (_, at) =>
    medianOf(Float64Array.from(first, (trace) => trace[at] ?? 0)),
  );
  const distances = new Float64Array(target.traceCount);
  let done = 0;
  for await (const batch of target.capture({ from: 0, to: target.traceCount }, { outputs: false })) {
    signal?.throwIfAborted();
    for (const trace of tracesOf(batch)) distances[done++] = distanceBetween(trace, usual);
    report?.(done / target.traceCount);
  }
  const centre = medianOf(distances);
  const greatest =
    centre + (limit * medianOf(distances.map((distance) => Math.abs(distance - centre)))) / NORMAL_DEVIATION;
  const isKept = (index: number): boolean => (distances[index] ?? 0) <= greatest;
  const kept = new Uint32Array(target.traceCount).map((_, index) => index).filter(isKept);

  return {
    ...target,
    traceCount: kept.length,
    async *capture({ from, to }, wanted) {
      let start = kept[from] ?? 0;
      for await (const batch of target.capture({ from: start, to: (kept[to - 1] ?? -1) + 1 }, wanted)) {
        const rows = Array.from(batch.lengths.keys()).filter((row) => isKept(start + row));
        start += batch.count;
        if (rows.length > 0) yield rows.length === batch.count ? batch : withRows(batch, rows);
      }
    },
  };
}

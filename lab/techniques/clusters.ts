// Finds, from traces alone, the groups of samples that show the same value. A byte is computed,
// stored and loaded again, so it shows several times, and the mean of those has less noise.
import { itemAt } from '../../common/arrays.ts';
import type { Moments, Traces } from '../../wasm/analysis/kernels.ts';
import type { Target } from '../core/target.ts';
import type { Statistics } from '../statistics/shared.ts';
import { meanOf, placesOfGreatest } from './vectors.ts';

export interface Cluster {
  samples: number[];
  /** The mean of those samples, over all the traces. */
  mean: number;
}

/** Bounds the covariance matrix, whose cost is this squared for each trace. */
const MOST_VARYING = 512;

/** A sample varies, or two agree, if chance would explain it only beyond this many standard errors. */
const SIGNIFICANT = 3;

/** The correlation that two samples would have without their noise, past which they show one value. */
const ALIKE = 0.65;

/** Many cycles move no data, so the quieter ones give the noise's variance. */
function noiseOf(variances: Float64Array, traces: number): number {
  const sorted = variances.toSorted();
  const quiet =
    itemAt(sorted, Math.floor(sorted.length / 10)) * (1 + 2 * SIGNIFICANT * Math.sqrt(2 / traces));
  const count = sorted.findLastIndex((variance) => variance <= quiet) + 1;
  return itemAt(sorted, Math.floor(count / 2));
}

function varyingSamples(variances: Float64Array, noise: number, traces: number): number[] {
  const least = noise * (1 + SIGNIFICANT * Math.sqrt(2 / traces));
  return placesOfGreatest(variances, MOST_VARYING)
    .filter((sample) => itemAt(variances, sample) > least)
    .sort((a, b) => a - b);
}

/** The batches with only these samples. A batch of shorter traces counts as zero past its width. */
async function* columnsOf(batches: AsyncIterable<Traces>, columns: number[]): AsyncGenerator<Traces> {
  for await (const { samples, count, width } of batches) {
    const kept = new Float64Array(count * columns.length);
    let at = 0;
    for (let row = 0; row < count; row++) {
      for (const column of columns)
        kept[at++] = column < width ? (samples[row * width + column] as number) : 0;
    }
    yield { samples: kept, count, width: columns.length };
  }
}

/** Each column in turn joins the group that it is most like on average, or starts one. */
function groupColumns({ means, matrix }: Moments, noise: number, traces: number): number[][] {
  const covariance = (a: number, b: number): number => matrix[a * means.length + b] as number;
  const signals = means.map((_, column) => Math.sqrt(covariance(column, column) - noise));
  const groups: number[][] = [];
  for (const column of means.keys()) {
    let best: number[] | undefined;
    let greatest = ALIKE;
    for (const group of groups) {
      let shared = 0;
      let signal = 0;
      for (const other of group) {
        shared += covariance(column, other) / group.length;
        signal += ((signals[column] as number) * (signals[other] as number)) / group.length;
      }
      const isReal = shared > (SIGNIFICANT * (signal + noise)) / Math.sqrt(traces);
      if (!isReal || shared / signal <= greatest) continue;
      best = group;
      greatest = shared / signal;
    }
    if (best) best.push(column);
    else groups.push([column]);
  }
  return groups;
}

/** The clusters in the target's first `traces`. The largest come first, and among those the earliest. */
export async function findClusters(
  target: Target,
  statistics: Statistics,
  traces: number,
): Promise<Cluster[]> {
  const range = { from: 0, to: traces };
  const spread = statistics.correlation(target.sampleCount, 0);
  for await (const batch of target.capture(range)) await spread.add(batch, new Uint8Array(1));
  const variances = await spread.variances();
  await spread.close();

  const noise = noiseOf(variances, traces);
  const varying = varyingSamples(variances, noise, traces);
  if (varying.length === 0) return [];
  const moments = await statistics.covariance(varying.length, columnsOf(target.capture(range), varying));
  return groupColumns(moments, noise, traces)
    .sort((a, b) => b.length - a.length)
    .map((columns) => ({
      samples: columns.map((column) => itemAt(varying, column)),
      mean: meanOf(columns.map((column) => itemAt(moments.means, column))),
    }));
}

// Scores guesses against masking. Neither a mask nor a masked value says anything alone. But their weights agree
// when the value under the mask is light, and disagree when it is heavy: so the product of the two samples, each
// less its mean, follows that value's weight.
import { itemAt } from '../../../common/arrays.ts';
import { type Range, splitRange } from '../../../common/range.ts';
import type { Samples, Traces } from '../../../wasm/analysis/kernels.ts';
import type { Batch } from '../../core/target.ts';
import type { SharedCorrelation } from '../../statistics/shared.ts';
import { type Cluster, findClusters } from '../clusters.ts';
import type { AttackContext } from '../context.ts';
import { correlationsWith, scoreCorrelations } from './correlating.ts';
import { labelsOf, traceOf } from './guessing.ts';
import { lookUp } from './predictions.ts';
import { firstLeader, type Scorer } from './scorer.ts';
import type { Rating } from './standing.ts';

/** Every two of these make a product, so this bounds the work at 3,240 products and 106 MB. */
const MOST_CLUSTERS = 80;

/** The products of this many traces take a few milliseconds, which a page can spare. */
const ROWS_AT_ONCE = 256;

/** The points are sought afresh each time the traces reach one of these counts. */
const SURVEYS = [1, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

const NOTHING_VARIES =
  'No sample varies more than the noise does, so there are no points to combine. The samples are constant, or hold only noise, or leak too faintly to show yet.';

/** The product of every two clusters, and of each with itself, as the samples of a new trace. */
class Products {
  readonly pairs: [Cluster, Cluster][];

  constructor(
    private readonly clusters: Cluster[],
    private readonly scale: number,
  ) {
    this.pairs = clusters.flatMap((first, index) =>
      clusters.slice(index).map((second): [Cluster, Cluster] => [first, second]),
    );
  }

  /** The cluster's power less its mean, in leaked bits. A trace that ends before a sample counts as zero there. */
  centred(trace: Samples, { samples, mean }: Cluster): number {
    const sum = samples.reduce((total, sample) => total + (trace[sample] ?? 0), 0);
    return (sum / samples.length - mean) / this.scale;
  }

  /** While no sample varies there are no pairs, and the new trace's one sample stands for no cluster. */
  clustersOf(pair: number): Cluster[] {
    return this.pairs[pair] ?? [];
  }

  private tracesOf(batch: Batch, { from, to }: Range): Traces {
    const width = Math.max(1, this.pairs.length);
    const samples = new Float32Array((to - from) * width);
    let at = 0;
    for (let row = from; row < to; row++) {
      const trace = traceOf(batch, row);
      const values = this.clusters.map((cluster) => this.centred(trace, cluster));
      for (let first = 0; first < values.length; first++) {
        const value = values[first] as number;
        for (let second = first; second < values.length; second++)
          samples[at++] = value * (values[second] as number);
      }
    }
    return { samples, count: to - from, width };
  }

  async addTo(correlation: SharedCorrelation, batch: Batch, labels: Uint8Array): Promise<void> {
    const size = labels.length / batch.count;
    for (const rows of splitRange({ from: 0, to: batch.count }, ROWS_AT_ONCE))
      await correlation.add(this.tracesOf(batch, rows), labels.slice(rows.from * size, rows.to * size));
  }

  /** Turns a part's positions and curve, which count pairs, back into the trace's own samples. */
  locate(part: Rating, sampleCount: number): Rating {
    const leading = this.clustersOf(leadingPair(part)).flatMap(({ samples }) => samples);
    const located = {
      ...part,
      // Clusters of one pair may come in either order, and each lists its earliest sample first.
      positions: part.positions.map((pair) => {
        const firsts = this.clustersOf(pair).map(({ samples }) => itemAt(samples, 0));
        return firsts.length > 0 ? Math.min(...firsts) : 0;
      }),
      points: [...new Set(leading)].sort((a, b) => a - b),
    };
    if (!part.curve) return located;
    const curve = new Float64Array(sampleCount);
    part.curve.forEach((height, pair) => {
      for (const { samples } of this.clustersOf(pair)) {
        if (Math.abs(height) > Math.abs(itemAt(curve, itemAt(samples, 0))))
          for (const sample of samples) curve[sample] = height;
      }
    });
    return { ...located, curve };
  }
}

const leadingPair = ({ positions, leaders }: Rating): number => itemAt(positions, firstLeader(leaders));

/** `table` has the weight under the mask, for each value of input ^ guess. `causes` says why nothing may emerge. */
export function combiningPairs(
  { target, statistics }: AttackContext,
  size: number,
  table: Float64Array,
  predicted: string,
  causes: string,
): Scorer {
  let products = new Products([], target.scale);
  let correlation = statistics.correlation(1, size);
  let surveyed = 0;
  let leadingPairs: number[] = [];

  return {
    predicted,
    async prepare({ from, to }) {
      const survey = SURVEYS.findLast((count) => count <= to) ?? 0;
      if (survey === surveyed) return;
      surveyed = survey;
      const clusters = await findClusters(target, statistics, survey);
      products = new Products(clusters.slice(0, MOST_CLUSTERS), target.scale);
      await correlation.close();
      correlation = statistics.correlation(Math.max(1, products.pairs.length), size);
      if (from === 0) return;
      for await (const batch of target.capture({ from: 0, to: from }))
        await products.addTo(correlation, batch, labelsOf(batch, { size, known: 'input' }));
    },
    add: (batch, labels) => products.addTo(correlation, batch, labels),
    async score(look) {
      const scores = await scoreCorrelations(correlationsWith(correlation, table), size, look);
      leadingPairs = scores.parts.map(leadingPair);
      return {
        ...scores,
        parts: scores.parts.map((part) => products.locate(part, target.sampleCount)),
        obstacle: products.pairs.length === 0 ? NOTHING_VARIES : undefined,
        causes,
      };
    },
    predict: (label, guess) => lookUp(table, label, guess),
    measure: (trace, part) =>
      products
        .clustersOf(itemAt(leadingPairs, part))
        .reduce((product, cluster) => product * products.centred(trace, cluster), 1),
  };
}

// Second-order correlation power analysis, against masking. Neither a mask nor a masked value says
// anything alone. But their weights agree when the value under the mask is light, and disagree when
// it is heavy: so the product of the two samples, each less its mean, follows that value's weight.
import { type Range, splitRange } from '../../../../../common/range.ts';
import type { Samples, Traces } from '../../../../../wasm/analysis/kernels.ts';
import type { GuessesStep } from '../../../../core/steps.ts';
import type { Batch } from '../../../../core/target.ts';
import type { SharedCorrelation } from '../../../../statistics/shared.ts';
import { type Cluster, findClusters } from '../../../../techniques/clusters.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { correlationsWith, scoreCorrelations } from '../../../../techniques/guessing/correlating.ts';
import { guessParts, labelsOf, traceOf } from '../../../../techniques/guessing/guessing.ts';
import { leakingBytes, lookUp, weightOf } from '../../../../techniques/guessing/predictions.ts';
import type { Scorer } from '../../../../techniques/guessing/scorer.ts';
import type { Rating } from '../../../../techniques/guessing/standing.ts';
import { predictionHelpers } from '../../predictions.ts';
import { aesSecret, keyBytesMet } from '../../secret.ts';

/** Every two of these make a product, so this bounds the work at 3,240 products and 106 MB. */
const MOST_CLUSTERS = 80;

/** The products of this many traces take a few milliseconds, which a page can spare. */
const ROWS_AT_ONCE = 256;

/** The points are sought afresh each time the traces reach one of these counts. */
const SURVEYS = [1, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

const NOTHING_VARIES =
  'No sample varies more than the noise does, so there are no points to combine. The samples are constant, or hold only noise, or leak too faintly to show yet.';
const NO_PAIR =
  'This window may not show the weights of both a masked S-box output and its mask, jitter may have moved them from trace to trace, or their product may be too faint to show yet.';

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

  centred(trace: Samples, { samples, mean }: Cluster): number {
    return (
      (samples.reduce((sum, sample) => sum + (trace[sample] ?? 0), 0) / samples.length - mean) / this.scale
    );
  }

  private tracesOf(batch: Batch, { from, to }: Range): Traces {
    const width = Math.max(1, this.pairs.length);
    const samples = new Float32Array((to - from) * width);
    for (let row = from, at = 0; row < to; row++) {
      const trace = traceOf(batch, row);
      const values = this.clusters.map((cluster) => this.centred(trace, cluster));
      for (let first = 0; first < values.length; first++) {
        const value = values[first] ?? 0;
        for (let second = first; second < values.length; second++)
          samples[at++] = value * (values[second] ?? 0);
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
    const samplesOf = (pair: number): number[] => this.pairs[pair]?.flatMap(({ samples }) => samples) ?? [];
    const located = {
      ...part,
      positions: part.positions.map((pair) =>
        Math.min(...(this.pairs[pair]?.map(({ samples }) => samples[0] ?? 0) ?? [0])),
      ),
      points: [...new Set(samplesOf(part.positions[part.leaders[0] ?? 0] ?? 0))].sort((a, b) => a - b),
    };
    if (!part.curve) return located;
    const curve = new Float64Array(sampleCount);
    part.curve.forEach((height, pair) => {
      for (const { samples } of this.pairs[pair] ?? []) {
        if (Math.abs(height) > Math.abs(curve[samples[0] ?? 0] ?? 0))
          for (const sample of samples) curve[sample] = height;
      }
    });
    return { ...located, curve };
  }
}

async function combining({ target, statistics }: AttackContext): Promise<Scorer> {
  const table = leakingBytes((await predictionHelpers()).sbox, false).map(weightOf);
  const size = keyBytesMet(target);
  let products = new Products([], target.scale);
  let correlation = statistics.correlation(1, size);
  let surveyed = 0;
  let leadingPairs: number[] = [];

  return {
    scoreName: 'correlation',
    column: 'correlation',
    predicted:
      'The product of two centred points falls as the number of bits set in sbox(input ^ guess) rises.',
    async prepare({ from, to }) {
      const survey = SURVEYS.findLast((count) => count <= to) ?? 0;
      if (survey === surveyed) return;
      surveyed = survey;
      products = new Products(
        (await findClusters(target, statistics, survey)).slice(0, MOST_CLUSTERS),
        target.scale,
      );
      await correlation.close();
      correlation = statistics.correlation(Math.max(1, products.pairs.length), size);
      if (from === 0) return;
      for await (const batch of target.capture({ from: 0, to: from }))
        await products.addTo(correlation, batch, labelsOf(batch, { size, known: 'input' }));
    },
    add: (batch, labels) => products.addTo(correlation, batch, labels),
    async score(look) {
      const { parts, bar, noiseBand } = await scoreCorrelations(
        correlationsWith(correlation, table),
        size,
        look,
      );
      leadingPairs = parts.map(({ positions, leaders }) => positions[leaders[0] ?? 0] ?? 0);
      return {
        bar,
        noiseBand,
        parts: parts.map((part) => products.locate(part, target.sampleCount)),
        obstacle: products.pairs.length === 0 ? NOTHING_VARIES : undefined,
        causes: NO_PAIR,
      };
    },
    predict: (label, guess) => lookUp(table, label, guess),
    measure: (trace, part) =>
      (products.pairs[leadingPairs[part] ?? 0] ?? []).reduce(
        (product: number, cluster: Cluster) => product * products.centred(trace, cluster),
        1,
      ),
  };
}

export async function* run(context: AttackContext): AsyncGenerator<GuessesStep, void> {
  yield* guessParts(context, await aesSecret('cpa-second-order', context.target), await combining(context));
}

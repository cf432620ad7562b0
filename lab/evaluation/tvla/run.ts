// The leakage test, as an analysis.
import { type Experiment, takesInput } from '../../core/experiment.ts';
import type { AnalysisRequest } from '../../core/setup.ts';
import type { Analysis } from '../../running/analyses.ts';
import { blame, type Culprit, nameSamples, traceableIn, withTerms } from '../../scope/blame.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { thinned } from '../../statistics/thinning.ts';
import type { Job } from '../../workers/pool.ts';
import { describeGaps } from '../taint/evidence.ts';
import { weighTest } from './evidence.ts';
import type { PairsResult } from './pairs.ts';
import { explainStages, locateStages, resultsByStage, type StageResult } from './stages.ts';
import { INPUTS_VARYING, isFinal, type TvlaResult, tvlaSteps, VARIED, type Varied } from './tvla.ts';

export interface TvlaFrame extends TvlaResult {
  view: 'tvla';
  varied: Varied;
  /** On a device with stages, finding these replays a long call: so only a last frame within one stage has them. */
  culprits: Culprit[];
  stages: StageResult[];
  /** Only a last frame has these. The first is true where finding no leak is no pass, and the explanation says why. */
  isUntested?: boolean;
  gaps?: string[];
  /** From 0 to 1, where pairs are tested. Otherwise the traces tell how far it is. */
  progress?: number;
}

/** A step of long traces then takes a few seconds, which is also how long the work goes on after Pause. */
const LONG_STEP = 100;

/** Making a sample takes about as long as testing this many pairs of it. */
const PAIRS_PER_SAMPLE = 300;

function progressOf({ traces, t, pairs }: TvlaResult, traceCount: number): number | undefined {
  if (!pairs || pairs.status === 'needs-window') return undefined;
  const firstPass = PAIRS_PER_SAMPLE * t.length;
  return ((firstPass * traces) / traceCount + pairs.tested) / (firstPass + pairs.total);
}

/** The same result, with the instructions behind its strongest pairs. */
export async function withPlaces(
  job: Job,
  experiment: Experiment,
  pairs: PairsResult | undefined,
  file?: Uint8Array,
): Promise<PairsResult | undefined> {
  if (!pairs?.strongest.length) return pairs;
  const positions = pairs.strongest.flatMap(({ samples }) => samples);
  const places = await nameSamples(job, experiment, positions, file);
  const strongest = pairs.strongest.map((pair, index) => ({
    ...pair,
    places: places.slice(2 * index, 2 * index + 2),
  }));
  return { ...pairs, strongest };
}

const variedIn = ({ options }: AnalysisRequest): Varied => (options.vary === 'key' ? 'key' : 'input');

export const leakageTest: Analysis = {
  name: 'tvla',
  title: 'Leakage test (TVLA)',
  summary: 'ask whether traces of one fixed input, or key, differ from those of random ones',
  fits: takesInput,
  options: () => ({
    order: { values: ['1', '2'], help: 'compare means; or variances, and pairs of samples' },
    vary: { values: [...VARIED], help: 'what the random group draws afresh' },
    sets: {
      values: ['1', '2'],
      help: 'with 2, halve the traces, and count only what crosses in both halves',
    },
  }),
  needs: (setup) => ({ part: 'core', inputs: INPUTS_VARYING[variedIn(setup)], traces: 2000 }),
  async *read(context) {
    const { job, setup, target, file } = context;
    const varied = variedIn(setup);
    const experiment = traceableIn(context);
    const stages = experiment ? await locateStages(job, experiment) : [];
    const order = setup.options.order === '2' ? 2 : 1;
    for await (const result of tvlaSteps(target, statisticsOn(job), {
      order,
      setCount: setup.options.sets === '2' ? 2 : 1,
      varied,
      pace: 'watched',
      longStep: LONG_STEP,
    })) {
      const seen = resultsByStage(stages, result);
      const isLast = isFinal(result, target);
      const blames = experiment && (stages.length === 0 || (seen.length === 1 && isLast));
      const culprits = blames ? await blame(job, experiment, result.t, result.threshold, file) : [];
      const evidence = isLast ? await weighTest(job, result, context) : undefined;
      yield {
        ...result,
        view: 'tvla',
        varied,
        t: thinned(result.t),
        culprits: blames && isLast ? await withTerms(job, experiment, culprits, order, file) : culprits,
        pairs: experiment ? await withPlaces(job, experiment, result.pairs, file) : result.pairs,
        progress: progressOf(result, target.traceCount),
        stages: seen,
        explanation: evidence?.lack ?? explainStages(result, seen),
        isUntested: evidence && evidence.lack !== null,
        gaps: evidence?.lack === null ? describeGaps(evidence) : undefined,
      };
    }
  },
};

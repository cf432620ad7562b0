// The leakage test, as an analysis.
import type { Experiment } from '../../core/experiment.ts';
import { blame, nameSamples, withTerms } from '../../scope/blame.ts';
import type { Culprit } from '../../scope/naming.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { thinned } from '../../statistics/thinning.ts';
import type { Job } from '../../workers/job.ts';
import type { TraceContext } from '../context.ts';
import type { Evidence } from '../taint/evidence.ts';
import { requireSecrets } from '../taint/secrets.ts';
import type { leakageTest, Varied } from './analysis.ts';
import { weighTest } from './evidence.ts';
import type { PairsResult } from './pairs.ts';
import type { TvlaResult } from './result.ts';
import { explainStages, locateStages, resultsByStage, type StageResult } from './stages.ts';
import { isFinal, tvlaSteps } from './tvla.ts';

export interface TvlaFrame extends TvlaResult {
  view: 'tvla';
  varied: Varied;
  /** Finding these replays the call. So if it has stages, a watched test names them only at its end, within one stage. */
  culprits: Culprit[];
  stages: StageResult[];
  /** Only in the last frame. If something is lacking, finding no leak is no pass, and the explanation says why. */
  evidence?: Evidence;
  /** From 0 to 1, where pairs are tested. Otherwise the traces tell how far it is. */
  progress?: number;
}

/** The traces in a step, if they are long. A watched step then takes a few seconds, and so does Pause. */
const LONG_STEP = { watched: 100, unwatched: 1000 };

/** Making a sample takes about as long as testing this many pairs of it. */
const PAIRS_PER_SAMPLE = 300;

function progressOf({ traces, t, pairs }: TvlaResult, traceCount: number): number | undefined {
  if (!pairs || pairs.status === 'needs-window') return undefined;
  const firstPass = PAIRS_PER_SAMPLE * t.length;
  return ((firstPass * traces) / traceCount + pairs.tested) / (firstPass + pairs.total);
}

/** The same result, with the instructions behind its strongest pairs. */
async function withPlaces(
  job: Job,
  experiment: Experiment,
  pairs: PairsResult | undefined,
): Promise<PairsResult | undefined> {
  if (!pairs?.strongest.length) return pairs;
  const positions = pairs.strongest.flatMap(({ samples }) => samples);
  const places = await nameSamples(job, experiment, positions);
  const strongest = pairs.strongest.map((pair, index) => ({
    ...pair,
    places: places.slice(2 * index, 2 * index + 2),
  }));
  return { ...pairs, strongest };
}

export async function* run(context: TraceContext<typeof leakageTest>): AsyncGenerator<TvlaFrame, void> {
  const { job, target, experiment, traceable, pace } = context;
  const { order = 1, sets: setCount = 1, vary: varied = 'input' } = context.options;
  const isWatched = pace === 'watched';
  if (experiment) requireSecrets(experiment);
  const stages = traceable ? await locateStages(job, traceable) : [];
  const longStep = isWatched ? LONG_STEP.watched : LONG_STEP.unwatched;

  for await (const result of tvlaSteps(target, statisticsOn(job), {
    order,
    setCount,
    varied,
    pace,
    longStep,
  })) {
    const seen = resultsByStage(stages, result);
    const isLast = isFinal(result, target);
    const isWorthBlaming = isWatched ? stages.length === 0 || (seen.length === 1 && isLast) : isLast;
    const blames = traceable && isWorthBlaming;
    const culprits = blames ? await blame(job, traceable, result.t, result.threshold) : [];
    const evidence = isLast ? await weighTest(job, result, experiment) : undefined;
    yield {
      ...result,
      view: 'tvla',
      varied,
      t: isWatched ? thinned(result.t) : result.t,
      culprits: blames && isLast ? await withTerms(job, traceable, culprits, order) : culprits,
      pairs:
        traceable && (isWatched || isLast) ? await withPlaces(job, traceable, result.pairs) : result.pairs,
      progress: progressOf(result, target.traceCount),
      stages: seen,
      explanation: evidence?.lack ?? explainStages(result, seen),
      evidence,
    };
  }
}

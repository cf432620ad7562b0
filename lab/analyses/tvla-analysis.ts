// The leakage test, as one of the bench's analyses.
import type { Analysis } from '../analysis.ts';
import { takesInput } from '../experiment/experiment.ts';
import type { Brief } from '../experiment/setup.ts';
import { blame, type Culprit, traceableIn, withTerms } from '../scope/blame.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { thinned } from './thinning.ts';
import { explainStages, locateStages, resultsByStage, type StageResult } from './tvla-stages.ts';
import { INPUTS_VARYING, type TvlaResult, tvlaSteps, VARIED, type Varied } from './tvla.ts';

export interface TvlaFrame extends TvlaResult {
  view: 'tvla';
  varied: Varied;
  /** On a device with stages, finding these replays a long call: so only a last frame within one stage has them. */
  culprits: Culprit[];
  stages: StageResult[];
}

/** A step of long traces then takes a few seconds, which is also how long the work goes on after Pause. */
const LONG_STEP = 100;

const variedIn = ({ options }: Brief): Varied => (options.vary === 'key' ? 'key' : 'input');

export const leakageTest: Analysis = {
  name: 'tvla',
  title: 'Leakage test (TVLA)',
  summary: 'ask whether traces of one fixed input, or key, differ from those of random ones',
  fits: takesInput,
  options: () => ({
    order: { values: ['1', '2'], help: 'compare means, or variances' },
    vary: { values: [...VARIED], help: 'what the random group draws afresh' },
    sets: {
      values: ['1', '2'],
      help: 'with 2, halve the traces, and count only what crosses in both halves',
    },
  }),
  needs: (setup) => ({ part: 'core', inputs: INPUTS_VARYING[variedIn(setup)], traces: 2000 }),
  async *read(context) {
    const { job, setup, bench, file } = context;
    const [varied, experiment] = [variedIn(setup), traceableIn(context)];
    const stages = experiment ? await locateStages(job, experiment) : [];
    const order = setup.options.order === '2' ? 2 : 1;
    for await (const result of tvlaSteps(bench, statisticsOn(job), {
      order,
      setCount: setup.options.sets === '2' ? 2 : 1,
      varied,
      pace: 'watched',
      longStep: LONG_STEP,
    })) {
      const [seen, isLast] = [resultsByStage(stages, result), result.traces === bench.traceCount];
      const blames = experiment && (stages.length === 0 || (seen.length === 1 && isLast));
      const culprits = blames ? await blame(job, experiment, result.t, result.threshold, file) : [];
      yield {
        ...result,
        view: 'tvla',
        varied,
        t: thinned(result.t),
        culprits: blames && isLast ? await withTerms(job, experiment, culprits, order, file) : culprits,
        stages: seen,
        explanation: explainStages(result, seen),
      };
    }
  },
};

// A sweep of faults, as an analysis.
import type { AnalysisRequest } from '../../core/setup.ts';
import type { Analysis } from '../../running/analyses.ts';
import { type FaultMap, mapFaults, type MapPlan } from './fault-map.ts';
import { COVERAGES } from './sweep.ts';

export type FaultsFrame = FaultMap & { view: 'faults' };

export const USUAL_TRIES = 1000;

const KINDS = ['skip', 'flip', 'flip:insn', 'flip:flags', 'set', 'clear', 'zero', 'random', 'any'];

/** A set-up's count of traces is one of tries, at random unless it says otherwise. */
export function planOf({ options: { kind = 'skip', coverage }, traces, goal }: AnalysisRequest): MapPlan {
  return {
    kind,
    goal,
    coverage: COVERAGES.find((each) => each === coverage) ?? (traces === null ? undefined : 'random'),
  };
}

export const faultSweep: Analysis = {
  name: 'sweep',
  title: 'Fault map',
  summary: 'strike the same call again and again, each time elsewhere, and sort what comes of it',
  takesNoTraces: true,
  fits: () => true,
  options: ({ options: { kind = 'skip' } }) => ({
    // A lesson or a link may name any other, such as flip:r0:7. The sweep checks it.
    kind: { values: [...new Set([...KINDS, kind])], help: 'what each fault does' },
    coverage: {
      values: [...COVERAGES],
      help: 'one fault at each instruction, all of that kind at each, two at every two, or some at random',
    },
  }),
  needs: ({ input }) => ({ inputs: input === null ? 'random' : 'fixed', traces: USUAL_TRIES }),
  async *run({ job, setup, experiment, file }) {
    for await (const map of mapFaults(job, experiment, planOf(setup), file)) yield { ...map, view: 'faults' };
  },
};

// A campaign throws random faults of every kind at one protected variant, and accounts for those that get through.
import type { Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP, type Setup } from '../../core/setup.ts';
import { type Anatomy, explainMiss, type MissKind } from '../../evaluation/matrix/misses.ts';
import type { Variant } from '../../evaluation/matrix/sheet.ts';
import {
  type FaultOutcome,
  sweep,
  type SweepPlan,
  type SweepResult,
  type Try,
} from '../../evaluation/sweep/sweep.ts';
import { debugExperiment } from '../../victim/second-device.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { experimentsOf } from '../setups.ts';
import { deviceIn } from './matrix.ts';

export const CAMPAIGN_FAULTS = 1000;

const PLAN = { kind: 'any', coverage: 'random' } as const;

export interface Campaign extends Pick<SweepResult, 'total' | 'counts'> {
  /** Of `total`. */
  done: number;
  /** The commonest kind first. Its `random` faults come last, since they do not repeat outside the campaign. */
  misses: { kind: MissKind; faults: string[] }[];
}

export function shareOf({ counts, done }: Campaign, outcome: FaultOutcome): string {
  return `${((100 * counts[outcome]) / done).toFixed(1)}%`;
}

/** It opens as a fault map. */
export function campaignSetup(variant: Variant, traces = CAMPAIGN_FAULTS, seed = DEFAULT_SETUP.seed): Setup {
  return { ...DEFAULT_SETUP, devices: [deviceIn(variant)], analysis: 'sweep', options: PLAN, traces, seed };
}

/** One of a campaign's faults, on the scope. */
export function missSetup(campaign: Setup, fault: string): Setup {
  return { ...campaign, analysis: 'trace', options: {}, traces: null, faults: [fault] };
}

const isRandom = (fault: string): number => Number(fault.startsWith('random'));

/** Gives the function that says why a fault of this experiment was missed, beside the `right` output. */
export async function missExplainer(
  job: Job,
  experiment: Experiment,
  anatomy: Anatomy,
): Promise<(miss: Try, right: Uint8Array) => MissKind> {
  const checks = anatomy.verification(experiment.switches);
  let lastCheck = Infinity;
  if (checks) {
    const { arrivals } = await debugExperiment(job, experiment, { functions: [checks.last], most: 1 });
    lastCheck = arrivals[checks.last]?.[0]?.instruction ?? Infinity;
  }
  return (miss, right) => explainMiss(miss, anatomy, experiment.switches, { output: right, lastCheck });
}

/** `report` hears of the campaign so far. */
export function runCampaign(
  job: Job,
  setup: Setup,
  anatomy: Anatomy,
  report: (campaign: Campaign) => void = () => undefined,
): Promise<Campaign> {
  const [experiment] = experimentsOf(setup) as [Experiment];
  const plan: SweepPlan = { ...PLAN, ...setup.options };
  return inSubjob(job, async (subjob) => {
    const explain = await missExplainer(subjob, experiment, anatomy);
    const byKind = new Map<MissKind, string[]>();
    let seen = 0;
    async function* campaigns(): AsyncGenerator<Campaign> {
      for await (const { total, counts, tries, clean } of sweep(subjob, experiment, plan)) {
        for (const each of tries.slice(seen).filter(({ outcome }) => outcome === 'missed')) {
          const kind = explain(each, clean.output);
          byKind.set(kind, [...(byKind.get(kind) ?? []), ...each.faults]);
        }
        seen = tries.length;
        const misses = Array.from(byKind, ([kind, faults]) => ({
          kind,
          faults: faults.toSorted((a, b) => isRandom(a) - isRandom(b)),
        }));
        yield { total, done: seen, counts, misses: misses.sort((a, b) => b.faults.length - a.faults.length) };
      }
    }
    return lastOf(campaigns(), report);
  });
}

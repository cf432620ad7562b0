// A leakage test's result, stage by stage. In a long call the same few routines do all the work, so
// the instruction behind a peak says little: the stage that called it says why it leaks.
import type { Range } from '../../../common/range.ts';
import type { Experiment } from '../../core/experiment.ts';
import { debugExperiment } from '../../victim/second-device.ts';
import type { Job } from '../../workers/job.ts';
import type { TvlaResult } from './result.ts';
import { type Peak, peakOf } from './tvla.ts';

/** In samples: from where its function begins, up to where the next stage's does. */
export interface Stage extends Range {
  name: string;
}

export interface StageResult extends Stage, Peak {
  /** From its first leaking sample through its last. */
  leaking: Range | null;
}

/** The device's stages, as its first call runs them. They may reach beyond the window on either side. */
export async function locateStages(job: Job, experiment: Experiment): Promise<Stage[]> {
  const names = experiment.device.stages;
  if (!names) return [];
  const { arrivals, origin } = await debugExperiment(job, experiment, { functions: names, most: 1 });
  const starts = names
    .flatMap((name) => arrivals[name]?.map(({ cycle }) => ({ name, from: cycle - origin })) ?? [])
    .sort((a, b) => a.from - b.from);
  return starts.map(({ name, from }, index) => ({
    name,
    from: index === 0 ? -origin : from,
    to: starts[index + 1]?.from ?? Infinity,
  }));
}

/** For each stage that has samples in the window. */
export function resultsByStage(stages: Stage[], { t, threshold }: TvlaResult): StageResult[] {
  const crosses = (value: number): boolean => Math.abs(value) > threshold;
  return stages.flatMap((stage) => {
    const from = Math.max(0, stage.from);
    const to = Math.min(t.length, stage.to);
    if (from >= to) return [];
    const own = t.subarray(from, to);
    const peak = peakOf(own, threshold);
    const leaking =
      peak.leakingSamples > 0
        ? { from: from + own.findIndex(crosses), to: from + own.findLastIndex(crosses) + 1 }
        : null;
    return { name: stage.name, from, to, ...peak, position: from + peak.position, leaking };
  });
}

export function longestStage(stages: StageResult[]): StageResult | undefined {
  return stages.toSorted((a, b) => b.to - b.from - (a.to - a.from))[0];
}

/** The test's explanation. Where leaks lie only around the longest stage, that is the news, and it says so. */
export function explainStages({ leaks, explanation }: TvlaResult, stages: StageResult[]): string {
  const longest = longestStage(stages);
  if (!leaks || !longest || longest.leaking) return explanation;
  return `${explanation} The longest stage, ${longest.name}, is quiet.`;
}

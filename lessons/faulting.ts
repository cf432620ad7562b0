// What the lessons on faults in a curve's multiplication have in common.
import { findAttack } from '../lab/core/attack.ts';
import { defineExperiment, type Settings } from '../lab/core/experiment.ts';
import { lastOf } from '../lab/core/pace.ts';
import type { AnyStep } from '../lab/core/steps.ts';
import type { Side } from '../lab/running/playback/comparison.ts';
import { openScope } from '../lab/scope/scope.ts';
import { statisticsOn } from '../lab/statistics/shared.ts';
import { openDeviceTarget } from '../lab/victim/device-target.ts';
import type { CallResult } from '../lab/victim/rig.ts';
import { lastFrame } from './judging.ts';
import type { Results } from './lesson.ts';

/** A fault attack needs no trace, so the bench records only the first few operations. */
export const GLIMPSE = '0:120000';

/** One call of the bench's device, with some changes, as its designer sees it: the alarm too. */
export async function callWith({ job, side }: Results, changes: Partial<Settings> = {}): Promise<CallResult> {
  return (await openScope(job, defineExperiment({ ...side.experiment, window: '0:1', ...changes }))).call;
}

/** Another attack on the bench's device, with that attack's usual budget. */
export async function attackAlso({ job, side }: Results, name: string): Promise<AnyStep> {
  const attack = findAttack(name);
  const { device, switches, seed } = side.experiment;
  const settings = { device, switches, seed, traces: attack.traces, ...(attack.active && { window: '0:1' }) };
  const target = await openDeviceTarget(job, defineExperiment(settings, attack.part));
  return lastOf(attack.run({ target, statistics: statisticsOn(job), pace: 'enough', options: {} }));
}

/** How many of the key's bits an attack has read, and read rightly. */
export function bitsRight(side: Side | undefined): number {
  return lastFrame(side, 'scalar').truth.ranks.filter((rank) => rank === 1).length;
}

/** Such as "12.5%", for 1.125 times the cycles. */
export const overhead = (cycles: number, baseline: number): string =>
  `${(100 * (cycles / baseline - 1)).toFixed(1)}%`;

// What the lessons on faults in a curve's multiplication have in common.
import { findAttack } from '../lab/catalogue.ts';
import { defineExperiment, type Settings } from '../lab/core/experiment.ts';
import { lastOf } from '../lab/core/pace.ts';
import { runAttack } from '../lab/running/attacking.ts';
import type { AnyStep } from '../lab/running/frames.ts';
import type { DeviceSide } from '../lab/running/playback/comparison.ts';
import { openSubject } from '../lab/running/subjects.ts';
import { openScope } from '../lab/scope/scope.ts';
import type { CallResult } from '../lab/victim/results.ts';
import { lastFrame, no, yes } from './judging.ts';
import type { Results, Verdict } from './lesson.ts';

/** A fault attack needs no trace, so the bench records only the first few operations. */
export const PREVIEW = '0:120000';

/** One call of the bench's device, with some changes, as its designer sees it: the alarm too. */
export async function callWith({ job, side }: Results, changes: Partial<Settings> = {}): Promise<CallResult> {
  return (await openScope(job, defineExperiment({ ...side.experiment, window: '0:1', ...changes }))).call;
}

/** Another attack on the bench's device, with that attack's usual budget. */
export async function attackAlso({ job, side }: Results, name: string): Promise<AnyStep> {
  const attack = findAttack(name);
  const { device, switches, seed } = side.experiment;
  const settings = { device, switches, seed, traces: attack.traces, ...(attack.active && { window: '0:1' }) };
  const opened = await openSubject(job, { experiment: defineExperiment(settings, attack.part) }, attack);
  return lastOf(runAttack(attack, { ...opened, job, pace: 'enough', options: {} }));
}

/** Judges a choice of attack, which must take the whole key. */
export function judgeKeyRead(_attack: string, { side }: Results): Verdict {
  const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
  return confirmed ? yes(`After ${traces} calls the bits gave the device’s public key.`) : no(explanation);
}

/** How many of the key's bits an attack has read, and read rightly. */
export function bitsRight(side: DeviceSide | undefined): number {
  return lastFrame(side, 'scalar').truth.ranks.filter((rank) => rank === 1).length;
}

/** Such as "12.5%", for 1.125 times the cycles. */
export const overhead = (cycles: number, baseline: number): string =>
  `${(100 * (cycles / baseline - 1)).toFixed(1)}%`;

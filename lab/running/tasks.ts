// An attack's own side. It has its target and its statistics, and nothing that knows the key.
import { DEVICES, loadRun, resolveDevice } from '../catalogue.ts';
import { statisticsOn } from '../statistics/shared.ts';
import type { AttackContext, AttackRun } from '../techniques/context.ts';
import { withRemarks } from '../techniques/remarks.ts';
import { Bridge } from '../workers/bridge.ts';
import { Job, type Send } from '../workers/job.ts';
import type { AnyStep } from './frames.ts';

export type Given = Omit<AttackContext, 'statistics' | 'devices'>;

export async function* attackSteps(name: string, given: Given, job: Job): AsyncGenerator<AnyStep, void> {
  const run = (await loadRun(name)) as AttackRun;
  yield* withRemarks(run, {
    ...given,
    statistics: statisticsOn(job),
    devices: DEVICES,
  }) as AsyncIterable<AnyStep>;
}

/** Runs the attack that is asked for over this port. */
export function hostAttack(port: MessagePort): void {
  new Bridge(port, resolveDevice, async function* (name: string, given: Given, workers: Send[]) {
    // Samples are moved as they cross the bridge, and the attack may still need those of a step.
    for await (const step of attackSteps(name, given, new Job(workers))) yield structuredClone(step);
  });
}

// What the benchmarks time, the same in Node and in a page. Each gives seconds.
import { experimentOn, findAttack, type NamedSettings } from '../lab/catalogue.ts';
import { defineExperiment } from '../lab/core/experiment.ts';
import { firmwareDevice } from '../lab/core/firmware.ts';
import { lastOf } from '../lab/core/pace.ts';
import type { Target } from '../lab/core/target.ts';
import { tvla } from '../lab/evaluation/tvla/tvla.ts';
import { runAttack } from '../lab/running/attacking.ts';
import { statisticsOn } from '../lab/statistics/shared.ts';
import { openContents } from '../lab/traces/contents.ts';
import { targetOver } from '../lab/traces/file-target.ts';
import { sourceOfBlob } from '../lab/traces/tables/source.ts';
import { arrange } from '../lab/traces/trace-set.ts';
import { openDeviceTarget } from '../lab/victim/device-target.ts';
import { Rig } from '../lab/victim/rig.ts';
import type { Job } from '../lab/workers/job.ts';
import { withJob } from '../lab/workers/pool.ts';

type Analysis = 'cpa' | 'tvla';

async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Traces one call under `distance`, and drops the samples. */
export async function timeTracing(bytes: number[], call: string, noise: number): Promise<number> {
  const file = Uint8Array.from(bytes);
  const device = firmwareDevice({ file, calls: [call] });
  const tracing = (await Rig.open(defineExperiment({ device, model: 'distance', noise }))).call(0, true);
  return secondsOf(() => {
    while (!tracing.next().done);
  });
}

async function analyse(name: Analysis, target: Target, job: Job): Promise<void> {
  const hasFound =
    name === 'cpa'
      ? (await lastOf(runAttack(findAttack(name), { job, target, pace: 'all', options: {} }))).confirmed
      : (await tvla(target, statisticsOn(job), 1)).leaks;
  if (!hasFound) throw new Error(`${name} found nothing.`);
}

/** Of the file that the page's input holds, on workers that have started. */
export function timeFile(name: Analysis, workers: number): Promise<number> {
  const sources = [...(document.querySelector('input')?.files ?? [])].map((file) =>
    sourceOfBlob(file.name, file),
  );
  return withJob(workers, async (job) => {
    await Promise.all(job.workers.map((worker) => worker.send({ kind: 'ping' })));
    return secondsOf(async () => analyse(name, targetOver(await arrange(await openContents(sources))), job));
  });
}

/** Making a device's traces and analysing them, on workers that hold the device. */
export function timeDevice(name: Analysis, settings: NamedSettings, workers: number): Promise<number> {
  return withJob(workers, async (job) => {
    const target = await openDeviceTarget(job, experimentOn(settings));
    return secondsOf(() => analyse(name, target, job));
  });
}

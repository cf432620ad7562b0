// What the benchmarks time, the same in Node and in a page. Each gives seconds.
import { tvla } from '../lab/evaluation/tvla/tvla.ts';
import { findAttack } from '../lab/core/attack.ts';
import type { Bench } from '../lab/core/target.ts';
import { lastOf } from '../lab/core/pace.ts';
import { defineExperiment, firmwareHash, type Settings } from '../lab/core/experiment.ts';
import { openContents } from '../lab/traces/contents.ts';
import { benchOver } from '../lab/traces/file-target.ts';
import { sourceOfBlob } from '../lab/traces/tables/source.ts';
import { arrange } from '../lab/traces/trace-set.ts';
import { statisticsOn } from '../lab/statistics/shared.ts';
import { openDeviceBench } from '../lab/victim/device-target.ts';
import { Rig } from '../lab/victim/rig.ts';
import { type Job, withJob } from '../lab/workers/pool.ts';

type Analysis = 'cpa' | 'tvla';

async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Traces one call under `distance`, and drops the samples. */
export async function timeTracing(bytes: number[], call: string, noise: number): Promise<number> {
  const file = Uint8Array.from(bytes);
  const device = { firmware: firmwareHash(file), calls: [call] };
  const tracing = (await Rig.open(defineExperiment({ device, model: 'distance', noise }), file)).call(
    0,
    true,
  );
  return secondsOf(() => {
    while (!tracing.next().done);
  });
}

async function analyse(name: Analysis, bench: Bench, job: Job): Promise<void> {
  const statistics = statisticsOn(job);
  const hasFound =
    name === 'cpa'
      ? (await lastOf(findAttack(name).run({ bench, statistics, pace: 'all', options: {} }))).confirmed
      : (await tvla(bench, statistics, 1)).leaks;
  if (!hasFound) throw new Error(`${name} found nothing.`);
}

/** Of the file that the page's input holds, on workers that have started. */
export function timeFile(name: Analysis, workers: number): Promise<number> {
  const sources = [...(document.querySelector('input')?.files ?? [])].map((file) =>
    sourceOfBlob(file.name, file),
  );
  return withJob(workers, async (job) => {
    await Promise.all(job.workers.map((worker) => worker.ping()));
    return secondsOf(async () => analyse(name, benchOver(await arrange(await openContents(sources))), job));
  });
}

/** Making a device's traces and analysing them, on workers that hold the device. */
export function timeDevice(name: Analysis, settings: Settings, workers: number): Promise<number> {
  return withJob(workers, async (job) => {
    const bench = await openDeviceBench(job, defineExperiment(settings));
    return secondsOf(() => analyse(name, bench, job));
  });
}

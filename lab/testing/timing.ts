// What the benchmarks time, the same in Node and in a page. Each gives seconds.
import { openDeviceBench } from '../device-bench.ts';
import { defineExperiment, type Settings } from '../experiment.ts';
import { openContents } from '../files/contents.ts';
import { benchOver } from '../files/file-bench.ts';
import { sourceOfBlob } from '../files/source.ts';
import { arrange } from '../files/trace-set.ts';
import { Rig } from '../rig.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { tvla } from '../tvla.ts';
import { lastStep, onFirmware, withJob } from './scenarios.ts';

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Traces one call under `distance`, and drops the samples. */
export async function timeTracing(bytes: number[], call: string, noise: number): Promise<number> {
  const file = Uint8Array.from(bytes);
  const rig = await Rig.open(onFirmware(file, [call], { model: 'distance', noise }), file);
  return secondsOf(() => {
    for (const tracing = rig.call(0, true); !tracing.next().done;);
  });
}

async function analyse(name, bench, job) {
  const hasFound =
    name === 'cpa'
      ? (await lastStep(name, bench, job)).confirmed
      : (await tvla(bench, statisticsOn(job), 1)).leaks;
  if (!hasFound) throw new Error(`${name} found nothing.`);
}

/** Of the file that the page's input holds, on workers that have started. */
export function timeFile(name: 'cpa' | 'tvla', workers: number): Promise<number> {
  const [file] = document.querySelector('input').files;
  return withJob(workers, async (job) => {
    await Promise.all(job.workers.map((worker) => worker.ping()));
    return secondsOf(async () => {
      const set = await arrange(await openContents([sourceOfBlob(file.name, file)]));
      await analyse(name, benchOver(set), job);
    });
  });
}

/** Making a device's traces and analysing them, on workers that hold the device. */
export function timeDevice(name: 'cpa' | 'tvla', settings: Settings, workers: number): Promise<number> {
  return withJob(workers, async (job) => {
    const bench = await openDeviceBench(job, defineExperiment(settings));
    return secondsOf(() => analyse(name, bench, job));
  });
}

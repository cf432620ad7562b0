// Uses of the lab that run the same in Node and in a page.
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../../common/hex.ts';
import { findAttack } from '../core/attack.ts';
import { defineExperiment, firmwareHash, type Settings } from '../core/experiment.ts';
import { tvla } from '../evaluation/tvla/tvla.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { withJob } from '../workers/pool.ts';

export async function lastStep(name, target, job, { pace = 'all', options = {}, prediction } = {}) {
  let step;
  for await (step of findAttack(name).run({
    target,
    statistics: statisticsOn(job),
    pace,
    options,
    prediction,
  }));
  return step;
}

export function onFirmware(file: Uint8Array, calls: string[], settings: Partial<Settings> = {}) {
  return defineExperiment({ device: { firmware: firmwareHash(file), calls }, ...settings });
}

/** Hashes of every trace, input and output of an experiment, and of both statistics. */
export function fingerprints(settings, workers) {
  return withJob(workers, async (job) => {
    const target = await openDeviceTarget(
      job,
      defineExperiment({ ...settings, inputs: 'fixed-vs-random' }, 'start'),
    );
    const hashes = Object.fromEntries(
      ['samples', 'inputs', 'outputs', 'groups', 'cpa', 'tvla'].map((name) => [name, sha256.create()]),
    );
    for await (const batch of target.capture({ from: 0, to: target.traceCount })) {
      for (const name of ['samples', 'inputs', 'outputs', 'groups'])
        hashes[name].update(bytesOf(batch[name]));
    }
    for (const { heights, positions } of (await lastStep('cpa', target, job)).parts)
      hashes.cpa.update(bytesOf(heights)).update(bytesOf(positions));
    hashes.tvla.update(bytesOf((await tvla(target, statisticsOn(job), 2)).t));
    return Object.fromEntries(Object.entries(hashes).map(([name, hash]) => [name, toHex(hash.digest())]));
  });
}

/** Cancels firmware that would run for hours, then has the same worker do something else. */
export function cancelHang(bytes) {
  const file = Uint8Array.from(bytes);
  return withJob(1, async (job, pool) => {
    const hanging = openDeviceTarget(job, onFirmware(file, ['main()'], { limit: 1e12 }), file).catch(
      (error) => error.name,
    );
    const before = await Promise.race([
      hanging,
      new Promise((resolve) => setTimeout(resolve, 1000, 'running')),
    ]);
    job.end();
    const next = await openDeviceTarget(pool.startJob(), defineExperiment({ device: 'aes/plain' }));
    return { before, after: await hanging, nextSamples: next.sampleCount };
  });
}

// Uses of the lab that run the same in Node and in a page.
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../../common/hex.ts';
import { experimentOn } from '../catalogue.ts';
import { lastOf } from '../core/pace.ts';
import { tvla } from '../evaluation/tvla/tvla.ts';
import { runAnalysis } from '../running/analyses.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { inSubjob } from '../workers/job.ts';
import { withJob } from '../workers/pool.ts';
import { onFirmware } from './firmware.ts';

export async function stepsOf(job, { name, options = {}, prediction, hypothesis }, target, pace = 'all') {
  const steps = [];
  await inSubjob(job, (subjob) => {
    const frames = runAnalysis(
      subjob,
      { analysis: name, options },
      { target, hypothesis },
      { pace, prediction },
    );
    return lastOf(frames, (step) => steps.push(step));
  });
  return steps;
}

export async function lastStep(name, target, job, { pace, ...given } = {}) {
  return (await stepsOf(job, { name, ...given }, target, pace)).at(-1);
}

/** Hashes of every trace, input and output of an experiment, and of both statistics. */
export function fingerprints(settings, workers) {
  return withJob(workers, async (job) => {
    const target = await openDeviceTarget(
      job,
      experimentOn({ ...settings, inputs: 'fixed-vs-random' }, 'start'),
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
    const hanging = openDeviceTarget(job, onFirmware(file, ['main()'], { limit: 1e12 })).catch(
      (error) => error.name,
    );
    const before = await Promise.race([
      hanging,
      new Promise((resolve) => setTimeout(resolve, 1000, 'running')),
    ]);
    job.end();
    const next = await openDeviceTarget(pool.startJob(), experimentOn({ device: 'aes/plain' }));
    return { before, after: await hanging, nextSamples: next.sampleCount };
  });
}

// A file to try Your traces on. It is made when it is asked for, and then read like any other.
import { experimentOn } from '../../../lab/catalogue.ts';
import { tracesAsBlob } from '../../../lab/traces/export/blob.ts';
import { openDeviceTarget } from '../../../lab/victim/device-target.ts';
import type { Job } from '../../../lab/workers/job.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { type State, useKept } from '../../ui/kept.ts';

const NAME = 'sample.npz';
const SETTINGS = { device: 'aes/plain', window: 'plain_round', traces: 400, noise: 2, jitter: 40, seed: 23 };

export const SAMPLE_STEPS = ['align'];

/** Whether the sample has been asked for, and its attack has yet to start. */
export const useIsSampleDue = (): State<boolean> => useKept('sample is due', false);

/** Like a file from a real bench, it says nothing of its device. */
export async function captureSample(job: Job, report: (fraction: number) => void): Promise<Dropped> {
  const target = await openDeviceTarget(job, experimentOn(SETTINGS));
  const { blob } = await tracesAsBlob(target, {}, 'npz', report);
  return [[NAME, new File([blob], NAME)]];
}

import type { Experiment } from '../core/experiment.ts';
import { traceInBits } from '../core/target.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import type { Job } from '../workers/job.ts';

export interface LiveTrace {
  index: number;
  /** In leaked bits. */
  samples: Float32Array;
}

/** An experiment's traces from number `first` on, each made when it is asked for. */
export async function* liveTraces(
  job: Job,
  experiment: Experiment,
  first: number,
): AsyncGenerator<LiveTrace, void> {
  const target = await openDeviceTarget(job, experiment);
  for (let index = first; index < target.traceCount; index++) {
    for await (const batch of target.capture({ from: index, to: index + 1 }))
      yield { index, samples: traceInBits(batch, 0, target.scale) };
  }
}

import { traceInBits } from '../core/target.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Job } from '../workers/pool.ts';
import { openDeviceBench } from './device-target.ts';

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
  const bench = await openDeviceBench(job, experiment);
  for (let index = first; index < bench.traceCount; index++) {
    for await (const batch of bench.capture({ from: index, to: index + 1 }))
      yield { index, samples: traceInBits(batch, 0, bench.scale) };
  }
}

// The traces at the top of Home. A worker finds the device, so that the page can draw them before it has the catalogue.
import { experimentOn } from '../../catalogue.ts';
import { MOST_TRACES } from '../../core/experiment.ts';
import { traceInBits } from '../../core/target.ts';
import { openRecorder } from '../../victim/tasks.ts';
import type { Work } from '../../workers/work.ts';

interface LiveCapture {
  /** Its samples are in leaked bits. */
  trace: (index: number) => Work<{ samples: Float32Array }>;
}

export async function openLiveCapture(): Promise<LiveCapture> {
  const experiment = experimentOn({ device: 'aes/plain', noise: 0.5, traces: MOST_TRACES }, 'start');
  const recorder = await openRecorder(experiment);
  return {
    *trace(index) {
      const batch = yield* recorder.measure({ from: index, to: index + 1 });
      return { samples: traceInBits(batch, 0, recorder.rig.instrument.scale) };
    },
  };
}

// Home's first trace. A worker finds the device, so that the page can draw the trace before it has the attack's code.
import { experimentOn } from '../../catalogue.ts';
import type { Latest } from '../../core/steps.ts';
import { traceInBits } from '../../core/target.ts';
import { openRecorder } from '../../victim/tasks.ts';
import { finish } from '../../workers/work.ts';
import { bothChips, type Chip, deviceNameOf } from './chips.ts';

export async function firstTrace(chip: Chip): Promise<Latest> {
  const { seed, noise } = bothChips(chip.seed);
  const recorder = await openRecorder(experimentOn({ device: deviceNameOf(chip), seed, noise }, 'start'));
  const batch = await finish(recorder.measure({ from: 0, to: 1 }));
  return { samples: traceInBits(batch, 0, recorder.rig.instrument.scale), input: batch.inputs };
}

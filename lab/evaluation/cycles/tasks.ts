import type { Experiment } from '../../core/experiment.ts';
import { loadDisassembler } from '../../scope/track.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import { countCycles, type CycleCount } from './count.ts';

export async function countCyclesOf(experiment: Experiment): Promise<Work<CycleCount>> {
  return countCycles(await Rig.open(experiment), await loadDisassembler());
}

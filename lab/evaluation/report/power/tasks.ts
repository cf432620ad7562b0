import type { Secret } from '../../../../emulator/taint/secrets.ts';
import type { Experiment } from '../../../core/experiment.ts';
import { loadModule } from '../../../platform/binaries.ts';
import { loadDisassembler } from '../../../scope/track.ts';
import { Rig } from '../../../victim/rig.ts';
import type { Work } from '../../../workers/work.ts';
import { Allowances } from '../../taint/allowances.ts';
import { Follower } from '../../taint/follower.ts';
import { Variations } from '../../taint/values.ts';
import { findCoveringInputs } from './rounds.ts';
import { type Leaking, type SortedLeaks, sortLeaks } from './sorting.ts';

export async function findInputs(experiment: Experiment, secrets: Secret[]): Promise<Work<Uint8Array[]>> {
  return findCoveringInputs(await Follower.open(experiment, { secrets }), await Variations.open(experiment));
}

export async function findCauses(
  experiment: Experiment,
  leaking: Leaking,
  allow: string[],
  order: 1 | 2,
): Promise<Work<SortedLeaks>> {
  const following = await Rig.open(experiment);
  const sorting = {
    following,
    probing: await Rig.open(experiment),
    evaluating: await Rig.openForEvaluation(experiment),
    variations: await Variations.open(experiment),
    allowances: new Allowances(allow, following.program.firmware),
    kernels: await loadModule('analysis'),
    disassemble: await loadDisassembler(),
    order,
  };
  return sortLeaks(sorting, leaking);
}

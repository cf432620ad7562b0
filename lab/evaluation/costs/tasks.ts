import type { Experiment } from '../../core/experiment.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import { type Profile, profile } from './profile.ts';

export async function profileCall(experiment: Experiment, sized: boolean): Promise<Work<Profile>> {
  return profile(await Rig.open(experiment), sized);
}

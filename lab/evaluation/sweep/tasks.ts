import type { Experiment } from '../../core/experiment.ts';
import { Draws } from '../../victim/draws.ts';
import type { Work } from '../../workers/work.ts';
import { Follower } from '../taint/follower.ts';
import { FOLLOWING_INPUT } from '../taint/right-input.ts';
import { valuesOfCall, Variations } from '../taint/values.ts';
import { type Search, searchNearMisses } from './near-misses.ts';

export async function findNearMisses(experiment: Experiment, hasGoal: boolean): Promise<Work<Search>> {
  const follower = await Follower.open({ ...experiment, window: null }, FOLLOWING_INPUT);
  const base = valuesOfCall(await Draws.open(experiment), 0);
  return searchNearMisses(follower, await Variations.open(experiment), base, hasGoal);
}

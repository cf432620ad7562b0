import type { Following } from '../../../emulator/taint/tracker.ts';
import type { Experiment } from '../../core/experiment.ts';
import { Draws } from '../../victim/draws.ts';
import type { Work } from '../../workers/work.ts';
import { type Gathered, gatherEvidence } from './evidence.ts';
import { Follower } from './follower.ts';

/** The tests are on one device. */
export async function findEvidence(tests: Experiment[], following: Following): Promise<Work<Gathered>> {
  const follower = await Follower.open(tests[0] as Experiment, following);
  return gatherEvidence(
    follower,
    following.secrets,
    await Promise.all(tests.map((test) => Draws.open(test))),
  );
}

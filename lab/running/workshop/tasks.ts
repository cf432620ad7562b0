import { itemAt } from '../../../common/arrays.ts';
import type { Range } from '../../../common/range.ts';
import type { Sink } from '../../../emulator/taint/findings.ts';
import type { Experiment } from '../../core/experiment.ts';
import { Pairs } from '../../evaluation/constant-time/pairs.ts';
import { openRigs, type Path, recordPath } from '../../evaluation/constant-time/path.ts';
import { Follower } from '../../evaluation/taint/follower.ts';
import { type Location, Locations } from '../../evaluation/taint/locations.ts';
import { secretsOf } from '../../evaluation/taint/secrets.ts';
import { type Values, valuesOfCall } from '../../evaluation/taint/values.ts';
import { firmwareOf } from '../../victim/images.ts';
import { Rig } from '../../victim/rig.ts';
import { finish } from '../../workers/work.ts';
import { Caller } from './calls.ts';

export { listFile } from './listing.ts';

export const openCaller = (experiment: Experiment): Promise<Caller> => Caller.open(experiment);

/** Where the window lies in an experiment's first call. */
export interface CallMap {
  cycles: number;
  window: Range;
  /**
   * What runs in the window or in any other call of its function, and what runs elsewhere. Only of a call with at
   * most so many cycles as were asked for.
   */
  places?: { inside: Location[]; outside: Location[] };
}

function addressesAround(
  { length, addresses, depths, starts }: Path,
  window: Range,
  entry?: number,
): Record<'inside' | 'outside', Set<number>> {
  const inside = new Set<number>();
  const outside = new Set<number>();
  let depthOfCall = Infinity;
  for (let step = 0; step < length; step++) {
    const address = itemAt(addresses, step);
    const depth = itemAt(depths, step);
    const cycle = itemAt(starts, step);
    if (depth < depthOfCall) depthOfCall = address === entry ? depth : Infinity;
    const isInside = depth >= depthOfCall || (cycle >= window.from && cycle < window.to);
    (isInside ? inside : outside).add(address);
  }
  return { inside, outside };
}

export async function mapCall(experiment: Experiment, mostCycles: number): Promise<CallMap> {
  const rig = await Rig.open(experiment);
  const { cycles } = await finish(rig.call(0, false));
  const window = await finish(rig.locate(0, Infinity));
  if (cycles > mostCycles) return { cycles, window };

  const rigs = await openRigs({ ...experiment, window: null });
  const path = (await finish(recordPath(rigs, valuesOfCall(rig.draws, 0)))) as Path;
  const entry = Array.isArray(rig.window) && rig.window.length === 1 ? itemAt(rig.window, 0) & ~1 : undefined;
  const { inside, outside } = addressesAround(path, window, entry);
  const locations = new Locations(rig.program.firmware);
  const placesOf = (addresses: Set<number>): Location[] =>
    Array.from(addresses, (each) => locations.at(each));
  return { cycles, window, places: { inside: placesOf(inside), outside: placesOf(outside) } };
}

/**
 * The first instruction at which a secret makes two calls of one group differ in their paths, their addresses or
 * their time. Both get the same random numbers, and a difference that comes from a public input is passed over.
 */
export async function findDifference(
  experiment: Experiment,
  groups: Values[][],
): Promise<(Location & { kind: Sink }) | undefined> {
  const pairs = await Pairs.open(experiment);
  const follower = await Follower.open(experiment, { secrets: secretsOf(experiment), ignoresMarks: true });
  const locations = new Locations(await firmwareOf(experiment));
  for (const [first, ...others] of groups) {
    if (!first) continue;
    await finish(follower.follow(first));
    const reached = new Set(follower.tracker.findings().map(({ address }) => address));
    for (const other of others) {
      const { addresses } = await finish(pairs.compare(first, { ...other, random: first.random }));
      const difference = [...addresses].find(([address]) => reached.has(address));
      if (difference) return { ...locations.at(difference[0]), kind: difference[1] };
    }
  }
  return undefined;
}

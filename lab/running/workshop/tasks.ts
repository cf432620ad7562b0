import type { Range } from '../../../common/range.ts';
import { Flow } from '../../../emulator/debugging/flow.ts';
import type { Sink } from '../../../emulator/taint/findings.ts';
import type { Experiment } from '../../core/experiment.ts';
import { Pairs } from '../../evaluation/constant-time/pairs.ts';
import { type Location, Locations } from '../../evaluation/taint/locations.ts';
import type { Values } from '../../evaluation/taint/values.ts';
import { firmwareOf } from '../../victim/images.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import { Caller } from './calls.ts';

export { listFile } from './listing.ts';

export const openCaller = (experiment: Experiment): Promise<Caller> => Caller.open(experiment);

/** Where the window lies in an experiment's first call. */
export interface CallMap {
  cycles: number;
  window: Range;
  /** What runs before or after the window. Only of a call with at most so many cycles as were asked for. */
  outside?: Location[];
}

export async function mapCall(experiment: Experiment, mostCycles: number): Promise<Work<CallMap>> {
  const rig = await Rig.open(experiment);
  const { machine, firmware } = rig.program;
  return (function* () {
    const { cycles } = yield* rig.call(0, false);
    const window = yield* rig.locate(0, Infinity);
    if (cycles > mostCycles) return { cycles, window };
    const whole = { from: 0, to: cycles };
    yield* rig.start(0);
    const flow = yield* Flow.open(machine, whole);
    const addresses = new Set<number>();
    yield* flow.scan(whole, (address, from) => {
      if (from < window.from || from >= window.to) addresses.add(address);
    });
    const locations = new Locations(firmware);
    return { cycles, window, outside: [...addresses].map((address) => locations.at(address)) };
  })();
}

/** The first instruction at which two calls of one group differ in their paths, their addresses or their time. */
export async function findDifference(
  experiment: Experiment,
  groups: Values[][],
): Promise<Work<(Location & { kind: Sink }) | undefined>> {
  const pairs = await Pairs.open(experiment);
  const locations = new Locations(await firmwareOf(experiment));
  return (function* () {
    for (const [first, ...others] of groups) {
      for (const other of others) {
        const [difference] = (yield* pairs.compare(first as Values, other)).addresses;
        if (difference) return { ...locations.at(difference[0]), kind: difference[1] };
      }
    }
    return undefined;
  })();
}

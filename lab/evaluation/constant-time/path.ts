// One call, as the instructions that it ran: where each is, how long it took, and what memory it touched.
import { Flow, JUMPED, JUMPED_INDIRECTLY, WENT_ON } from '../../../emulator/debugging/flow.ts';
import { Replay } from '../../../emulator/debugging/replay.ts';
import { locateWindow } from '../../../emulator/tracing/recorder.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Supplies } from '../../victim/draws.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';

/** A path is cut off here. Two of this length take 120 MB. */
const MOST_CYCLES = 2 ** 22;

export interface Path {
  length: number;
  /** The window ended before the code did. */
  isCut: boolean;
  addresses: Uint32Array;
  /** How many calls deep each is. */
  depths: Uint16Array;
  /** Its first cycle in the window. There is one more, for the end. */
  starts: Uint32Array;
  /** The sum of the addresses that it read or wrote. */
  accesses: Uint32Array;
}

/** Each rig's code is compiled for one setting of the probe. */
export interface Rigs {
  following: Rig;
  accessing: Rig;
}

export async function openRigs(experiment: Experiment): Promise<Rigs> {
  return {
    following: await Rig.openForEvaluation(experiment),
    accessing: await Rig.openForEvaluation(experiment),
  };
}

/** Null if one of the earlier calls crashes on these values. */
export function* recordPath({ following, accessing }: Rigs, values: Supplies): Work<Path | null> {
  if (yield* following.begin(values)) return null;
  const window = yield* locateWindow(
    following.program,
    following.experiment.limit,
    following.window,
    MOST_CYCLES,
  );
  const cycles = window.to - window.from;
  if (cycles === 0) return null;

  const touched = new Uint32Array(cycles);
  yield* accessing.begin(values);
  accessing.program.machine.probeAddresses('accesses');
  yield* (yield* Replay.open(accessing.program.machine, window)).read(window, (words, firstCycle) => {
    const skipped = Math.max(0, window.from - firstCycle);
    touched.set(words.subarray(skipped, window.to - firstCycle), firstCycle + skipped - window.from);
  });

  const addresses = new Uint32Array(cycles);
  const depths = new Uint16Array(cycles);
  const starts = new Uint32Array(cycles + 1);
  const returns: number[] = [];
  let length = 0;
  let mayHaveReturned = false;
  yield* following.begin(values);
  yield* (yield* Flow.open(following.program.machine, window)).scan(window, (address, from, to, exit) => {
    const left = mayHaveReturned ? returns.lastIndexOf(address) : -1;
    if (left >= 0) returns.length = left;
    let sum = 0;
    for (let cycle = from; cycle < to; cycle++) sum += touched[cycle - window.from] ?? 0;
    // No instruction takes less than a cycle, so this overwrites only what has been read.
    touched[length] = sum;
    addresses[length] = address;
    depths[length] = returns.length;
    starts[length++] = Math.max(0, from - window.from);
    starts[length] = to - window.from;
    mayHaveReturned = exit === JUMPED_INDIRECTLY;
    if (exit !== WENT_ON && exit !== JUMPED && !mayHaveReturned) returns.push((exit - 1) >>> 0);
  });
  const isCut =
    cycles >= MOST_CYCLES || (!Array.isArray(following.window) && window.to >= following.window.to);
  return { length, isCut, addresses, depths, starts, accesses: touched };
}

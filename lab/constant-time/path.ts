// One call, as the instructions that it ran: where each is, how long it took, and what memory it touched.
import { Flow, JUMPED, JUMPED_INDIRECTLY, WENT_ON } from '../../emulator/debugging/flow.ts';
import { Replay } from '../../emulator/debugging/replay.ts';
import { formatCount, UserError } from '../../emulator/errors.ts';
import { locateWindow } from '../../emulator/tracing/recorder.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../worker/measure.ts';

/** Two paths of this length fit in the memory of one analysis. */
export const MOST_CYCLES = 25_000_000;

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

export function* recordPath({ following, accessing }: Rigs): Work<Path> {
  const window = yield* locateWindow(
    following.program,
    yield* following.start(0),
    following.window,
    MOST_CYCLES + 1,
  );
  const cycles = window.to - window.from;
  if (cycles > MOST_CYCLES)
    throw new UserError(
      `This check follows at most ${formatCount(MOST_CYCLES)} cycles. Choose a window, such as a function’s name.`,
    );

  const touched = new Uint32Array(cycles);
  yield* accessing.start(0);
  accessing.program.machine.probeAddresses('accesses');
  yield* (yield* Replay.open(accessing.program.machine, window)).read(window, (words, firstCycle) => {
    const skipped = Math.max(0, window.from - firstCycle);
    touched.set(words.subarray(skipped, window.to - firstCycle), firstCycle + skipped - window.from);
  });

  const [addresses, depths, starts] = [
    new Uint32Array(cycles),
    new Uint16Array(cycles),
    new Uint32Array(cycles + 1),
  ];
  const returns: number[] = [];
  let [length, mayHaveReturned] = [0, false];
  yield* following.start(0);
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
  const isCut = !Array.isArray(following.window) && window.to >= following.window.to;
  return { length, isCut, addresses, depths, starts, accesses: touched };
}

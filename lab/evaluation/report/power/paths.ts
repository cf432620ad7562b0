// Where the calls of a leakage test are out of step. There a sample belongs to another instruction in each trace, so
// a difference in it tells of the branch that parted them, and not of whatever the first trace happened to run.
import type { Range } from '../../../../common/range.ts';
import { Flow } from '../../../../emulator/debugging/flow.ts';
import { locateWindow } from '../../../../emulator/tracing/recorder.ts';
import type { Rig } from '../../../victim/rig.ts';
import type { Work } from '../../../workers/work.ts';

/** A path that so few calls miss can hardly move a mean. */
const LEAST_CALLS = 16;
const MOST_CALLS = 64;
const CYCLES = 2 ** 26;

export interface Paths {
  /** For each sample of the first call, its instruction's address. */
  owners: Uint32Array;
  /** The stretches of samples that are out of step, in order. The sample before each is of the instruction that parted them. */
  divergences: Range[];
}

/** Starts call number `index`, and gives its window. */
export function* startCall(rig: Rig, index: number): Work<Range> {
  const window = yield* locateWindow(rig.program, yield* rig.start(index), rig.window, Infinity);
  yield* rig.start(index);
  return window;
}

function stretchesOf(isInStep: Uint8Array): Range[] {
  const stretches: Range[] = [];
  for (let from = isInStep.indexOf(0); from >= 0;) {
    const end = isInStep.indexOf(1, from);
    stretches.push({ from, to: end < 0 ? isInStep.length : end });
    from = end < 0 ? -1 : isInStep.indexOf(0, end);
  }
  return stretches;
}

/** The rig is its own from then on. */
export function* comparePaths(rig: Rig): Work<Paths> {
  const first = yield* rig.locate(0);
  const length = first.to - first.from;
  const owners = new Uint32Array(length);
  const isStart = new Uint8Array(length);
  const isInStep = new Uint8Array(length).fill(1);
  const calls = Math.min(rig.experiment.traces, MOST_CALLS, Math.max(LEAST_CALLS, CYCLES / first.to));

  for (let index = 0; index < calls; index++) {
    const window = yield* startCall(rig, index);
    isInStep.fill(0, window.to - window.from);
    if (window.to === window.from) continue;
    const flow = yield* Flow.open(rig.program.machine, window);
    yield* flow.scan(window, (address, fromCycle, toCycle) => {
      const from = Math.max(0, fromCycle - window.from);
      const to = Math.min(length, toCycle - window.from);
      if (index === 0) {
        owners.fill(address, from, to);
        isStart[from] = 1;
        return;
      }
      let alike = owners[from] === address && isStart[from] === 1 ? from + 1 : from;
      while (alike > from && alike < to && isStart[alike] === 0) alike++;
      if (alike < to) isInStep.fill(0, alike, to);
    });
  }
  return { owners, divergences: stretchesOf(isInStep) };
}

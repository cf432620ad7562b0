// Which instruction owns each cycle.
import type { Range } from '../../common/range.ts';
import type { Machine } from '../machine.ts';
import { Replay, type Replaying } from './replay.ts';

/** As in native/probe/probe.h. Any other odd `exit` is a call, and is its return address plus 1. */
export const WENT_ON = 0;
export const JUMPED = 1;
export const JUMPED_INDIRECTLY = -1;

/** An instruction that ran, or was passed over, in cycles `from` to `to`. */
export type Visitor = (address: number, from: number, to: number, exit: number) => void;

export interface Executed extends Range {
  address: number;
}

export class Flow {
  private constructor(readonly replay: Replay) {}

  static *open(machine: Machine, window: Range): Replaying<Flow> {
    machine.probeAddresses();
    return new Flow(yield* Replay.open(machine, window));
  }

  /** Visits, in order, each instruction that has a cycle in the range. */
  scan(range: Range, visit: Visitor): Replaying<void> {
    const { from, to } = range;
    return this.replay.read(range, (words, firstCycle) => {
      const end = Math.min(words.length, to - firstCycle);
      for (let index = 0; index < end;) {
        const address = words[index] ?? 0;
        const start = index;
        while (++index < words.length && words[index] === address);
        let exit = WENT_ON;
        for (; index < words.length && (words[index] ?? 0) & 1; index++) exit ||= words[index] ?? 0;
        if (firstCycle + index > from) visit(address >>> 0, firstCycle + start, firstCycle + index, exit);
      }
    });
  }

  /** The instruction that owns a cycle of the window. */
  *ownerOf(cycle: number): Replaying<Executed> {
    const owners: Executed[] = [];
    yield* this.scan({ from: cycle, to: cycle + 1 }, (address, from, to) =>
      owners.push({ address, from, to }),
    );
    if (!owners[0]) throw new RangeError(`The call has no cycle ${cycle}.`);
    return owners[0];
  }
}

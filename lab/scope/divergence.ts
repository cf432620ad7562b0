// A faulted call beside the same call without its faults. They are lined up by the number of an
// instruction, not by the cycle, since a skipped instruction may take less time than it would have.
import { Flow } from '../../emulator/debugging/flow.ts';
import type { Strike } from '../../emulator/faults/strikes.ts';
import { functionAt } from '../../emulator/firmware/symbols.ts';
import { PC } from '../../emulator/machine.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../workers/work.ts';
import { type CoreState, stateOf } from './core-state.ts';

/** The faulted call's first instruction that is not at the address of the clean call's. */
export interface Fork {
  instruction: number;
  cycle: number;
  /** Where each call is then. Null if it has ended. */
  faulted: Whereabouts | null;
  clean: Whereabouts | null;
}

export interface Whereabouts {
  address: number;
  function: string | null;
}

/** What the clean call does in the instruction of some number. */
export interface Counterpart extends Whereabouts {
  after: CoreState;
}

const CYCLES_PER_TURN = 2 ** 16;

function whereabouts({ program }: Rig, address: number): Whereabouts {
  return { address, function: functionAt(program.firmware, address)?.name ?? null };
}

/** The instructions of a call, one at a time. */
class Path {
  private addresses: number[] = [];
  private ends: number[] = [];
  private next = 0;

  private constructor(
    private readonly flow: Flow,
    /** Of the next instruction. */
    public cycle: number,
  ) {}

  static *open(rig: Rig, index: number, from: number): Work<Path> {
    yield* rig.start(index);
    return new Path(yield* Flow.open(rig.program.machine, { from, to: Infinity }), from);
  }

  /** None if it needs to read on, or after that if the call has ended. */
  get address(): number | undefined {
    return this.addresses[this.next];
  }

  *readOn(end: number): Work<void> {
    this.addresses = [];
    this.ends = [];
    this.next = 0;
    const range = { from: this.cycle, to: Math.min(end, this.cycle + CYCLES_PER_TURN) };
    if (range.from >= range.to) return;
    yield* this.flow.scan(range, (address, _, to) => {
      this.addresses.push(address);
      this.ends.push(to);
    });
  }

  pass(): void {
    this.cycle = this.ends[this.next++] ?? this.cycle;
  }
}

/** Null if both calls run the same instructions to the end. Each rig is its own from then on. */
export function* findFork(faulted: Rig, clean: Rig, index: number): Work<Fork | null> {
  const struck = yield* faulted.call(index, false);
  const unharmed = yield* clean.call(index, false);
  const first: Strike | undefined = struck.strikes.toSorted((a, b) => a.instruction - b.instruction)[0];
  if (!first) return null;
  const ours = yield* Path.open(faulted, index, first.cycle);
  const theirs = yield* Path.open(clean, index, first.cycle);
  for (let { instruction } = first; ; instruction++) {
    if (ours.address === undefined) yield* ours.readOn(struck.cycles);
    if (theirs.address === undefined) yield* theirs.readOn(unharmed.cycles);
    const here = ours.address;
    const there = theirs.address;
    if (here !== there)
      return {
        instruction,
        cycle: ours.cycle,
        faulted: here === undefined ? null : whereabouts(faulted, here),
        clean: there === undefined ? null : whereabouts(clean, there),
      };
    if (here === undefined) return null;
    ours.pass();
    theirs.pass();
  }
}

/** Follows the cursor through the clean call. */
export class CleanCall {
  /** Of the call that its machine is in. */
  private index?: number;

  constructor(private readonly rig: Rig) {}

  private *runTo(instructions: number): Work<boolean> {
    const { machine } = this.rig.program;
    while (machine.instructions < instructions && machine.run({ instructions }) === 'paused') yield;
    return machine.instructions === instructions;
  }

  /** Null if it has ended by then. */
  *counterpartOf(index: number, instruction: number): Work<Counterpart | null> {
    const { rig } = this;
    const { machine } = rig.program;
    if (this.index !== index || machine.instructions > instruction) {
      this.index = undefined;
      yield* rig.start(index);
      machine.watch();
      this.index = index;
    }
    yield* this.runTo(instruction);
    const address = machine.register(PC);
    if (!(yield* this.runTo(instruction + 1))) return null;
    return { ...whereabouts(rig, address), after: stateOf(machine) };
  }
}

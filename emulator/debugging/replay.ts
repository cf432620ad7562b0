// Goes to any cycle of a window, forwards or back, by running on from the nearest checkpoint.
import type { Range } from '../../common/range.ts';
import { countWhile } from '../../common/search.ts';
import { type Machine, MOST_CYCLES_PER_INSTRUCTION, type RunOptions, type Snapshot } from '../machine.ts';

/** Yields every few milliseconds, so that it can be given up. */
export type Replaying<Result> = Generator<unknown, Result, void>;

/** About a millisecond of running lies between checkpoints; more, if they would outweigh the trace. */
const LEAST_CYCLES_APART = 2 ** 17;
const CYCLES_APART_PER_BYTE = 2;

interface Checkpoint {
  cycle: number;
  snapshot: Snapshot;
}

/** The probe is on throughout, since only then does the machine follow what is on its buses. */
export class Replay {
  private readonly checkpoints: Checkpoint[];
  private latest: Checkpoint;

  private constructor(
    readonly machine: Machine,
    readonly window: Range,
  ) {
    this.latest = { cycle: machine.cycles, snapshot: machine.snapshot() };
    this.checkpoints = [this.latest];
  }

  /** The machine must be at the start of its call, with its probe set. The call must cover the window. */
  static *open(machine: Machine, window: Range): Replaying<Replay> {
    machine.watch();
    while (machine.run({ cycles: window.from - MOST_CYCLES_PER_INSTRUCTION }) === 'paused') yield;
    // As in a recording, the buses are clear at the instruction that holds the first cycle.
    for (;;) {
      machine.clearBuses();
      const replay = new Replay(machine, window);
      const stop = machine.run({ instructions: machine.instructions + 1, recording: true });
      if (machine.cycles > window.from || stop !== 'limit') return replay;
    }
  }

  /** Puts the machine at this cycle or before it. */
  private rewind(cycle: number): void {
    const { machine, checkpoints } = this;
    const passed = countWhile(checkpoints.length, (index) => (checkpoints[index]?.cycle ?? 0) <= cycle);
    const nearest = checkpoints[Math.max(0, passed - 1)] ?? this.latest;
    if (machine.cycles > cycle || machine.cycles < nearest.cycle) machine.restore(nearest.snapshot);
  }

  /** False once the machine can go no further. */
  private advance(options: RunOptions): boolean {
    const { machine, latest } = this;
    const apart = Math.max(LEAST_CYCLES_APART, CYCLES_APART_PER_BYTE * latest.snapshot.length);
    if (machine.cycles >= latest.cycle + apart) {
      this.latest = { cycle: machine.cycles, snapshot: machine.snapshot() };
      this.checkpoints.push(this.latest);
    }
    return machine.run({ ...options, recording: true }) === 'paused';
  }

  /** Stops the machine at the first instruction that starts at this cycle or after it. */
  *seek(cycle: number): Replaying<void> {
    this.rewind(cycle);
    while (this.advance({ cycles: cycle })) yield;
  }

  /** Hands over the probe's words for these cycles and some around them, in runs of whole instructions. */
  *read({ from, to }: Range, take: (words: Int32Array, firstCycle: number) => void): Replaying<void> {
    const { machine } = this;
    this.rewind(from);
    for (let running = true; running && machine.cycles < to; yield) {
      const start = machine.cycles;
      running = this.advance({ slice: to - start });
      if (machine.cycles > from) take(machine.probed(machine.cycles - start), start);
    }
  }
}

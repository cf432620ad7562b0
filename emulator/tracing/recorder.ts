// Runs a call to its end, and records a window of it on the way.
import type { Range } from '../../common/range.ts';
import { describeCrash, describeHang } from '../firmware/crash.ts';
import type { Program } from '../firmware/program.ts';
import {
  type Crash,
  LR,
  MOST_CYCLES_PER_INSTRUCTION,
  PC,
  type RunOptions,
  SP,
  type Stop,
} from '../machine.ts';
import type { Instrument } from './instrument.ts';

export const DEFAULT_INSTRUCTION_LIMIT = 2_000_000_000;

export interface Outcome {
  ending: 'returned' | 'crashed' | 'hung';
  /** Unless it returned: what happened, where, and the likely mend. */
  crash: string | null;
  instructions: number;
  cycles: number;
}

/** Cycles; or the addresses of functions that are awaited in turn, of which the last is wanted. */
export type Trigger = Range | number[];

interface Recording {
  instrument: Instrument;
  window: Trigger;
  noiseKey: Uint8Array;
  /** The cycles that the trigger misses. As many idle ones follow the window, to keep its length. */
  lateness: number;
  /** The recording may stop once it has so many samples. */
  enough?: number;
}

/**
 * Work that hands over samples as it makes them, each lot valid until the next. A lot may be empty:
 * one comes every few milliseconds, so that the caller can attend to other things, or give up.
 */
export type Sampling<Result> = Generator<Int16Array, Result, void>;

const NOTHING = new Int16Array();

/** One call in progress. */
class Run {
  /** Why the call is over, once it is. */
  private end?: Stop;
  private readonly machine;

  constructor(
    private readonly program: Program,
    private readonly limit: number,
  ) {
    this.machine = program.machine;
    this.machine.watch();
  }

  private advance({ instructions = this.limit, cycles, slice }: RunOptions, recording = false): Stop {
    const stop = this.machine.run({ instructions, cycles, slice, recording });
    const hung = stop === 'limit' && this.machine.instructions >= this.limit;
    if (hung || !(stop === 'limit' || stop === 'paused' || stop === 'watched')) this.end = stop;
    return stop;
  }

  /** Runs unrecorded until something other than a pause stops it. */
  private *skip(options: RunOptions = {}): Sampling<void> {
    while (!this.end && this.advance(options) === 'paused') yield NOTHING;
  }

  *finish(): Sampling<Outcome> {
    this.machine.watch();
    yield* this.skip();
    const { instructions, cycles } = this.machine;
    if (this.end === 'returned') return { ending: 'returned', crash: null, instructions, cycles };

    if (this.end === 'limit')
      return { ending: 'hung', crash: describeHang(this.program), instructions, cycles };
    const crash = describeCrash(this.program, this.end as Crash);
    return { ending: 'crashed', crash, instructions, cycles };
  }

  /** Yields the samples between `from` and `to`, as far as one run of the machine gets. */
  private *sample(instrument: Instrument, { from, to }: Range, options: RunOptions): Sampling<Stop> {
    const start = this.machine.cycles;
    const stop = this.advance(options, true);
    const first = Math.max(start, from);
    const last = Math.min(this.machine.cycles, to);
    yield last > first ? instrument.read(start, first, last) : NOTHING;
    return stop;
  }

  private *recordCycles({ instrument, lateness }: Recording, { from, to }: Range): Sampling<Range> {
    const { machine } = this;
    const seen = { from: from + lateness, to };
    // Which instruction holds the first cycle shows only once it has run, so the last few step.
    yield* this.skip({ cycles: from - MOST_CYCLES_PER_INSTRUCTION });
    while (!this.end && from > 0 && machine.cycles <= from) {
      machine.clearBuses();
      yield* this.sample(instrument, seen, { instructions: machine.instructions + 1 });
    }
    while (!this.end && machine.cycles < to)
      yield* this.sample(instrument, seen, { slice: to - machine.cycles });
    return { from: Math.min(from, machine.cycles), to: Math.min(to, machine.cycles) };
  }

  /** Runs to the wanted call. What it returns says whether a stop is the end of that call. */
  private *enter(addresses: number[]): Sampling<(stop: Stop) => boolean> {
    const { machine } = this;
    for (const address of addresses) {
      machine.watch(address);
      if (machine.register(PC) !== address) yield* this.skip();
    }
    if (!this.end) machine.watch(machine.register(LR) & ~1);
    // A recursive call may come back to the same place, deeper in the stack.
    const stack = machine.register(SP);
    return (stop) => stop === 'watched' && machine.register(SP) >= stack;
  }

  private *recordFunction(
    { instrument, lateness, enough = Infinity }: Recording,
    addresses: number[],
  ): Sampling<Range> {
    const { machine } = this;
    const hasLeft = yield* this.enter(addresses);
    const from = machine.cycles;
    machine.clearBuses();
    while (!this.end && machine.cycles - from < enough) {
      if (hasLeft(yield* this.sample(instrument, { from: from + lateness, to: Infinity }, {}))) break;
    }
    return { from, to: machine.cycles };
  }

  *record(recording: Recording): Sampling<Range> {
    const { instrument, window, lateness } = recording;
    instrument.begin(recording.noiseKey);
    const recorded = yield* Array.isArray(window)
      ? this.recordFunction(recording, window)
      : this.recordCycles(recording, window);
    const missed = Math.min(lateness, recorded.to - recorded.from);
    if (missed > 0) yield instrument.readIdle(recorded.to, missed);
    return recorded;
  }

  *locate(window: Trigger, most: number): Sampling<Range> {
    const { machine } = this;
    const isFunction = Array.isArray(window);
    const hasLeft = isFunction ? yield* this.enter(window) : () => false;
    const from = isFunction ? machine.cycles : window.from;
    const cycles = Math.min(isFunction ? Infinity : window.to, from + most);
    while (!this.end && machine.cycles < cycles && !hasLeft(this.advance({ cycles }))) yield NOTHING;
    return { from: Math.min(from, machine.cycles), to: Math.min(cycles, machine.cycles) };
  }
}

/** The cycles that a recording of the call that has been started would cover, or the first `most` of them. */
export function locateWindow(
  program: Program,
  limit: number,
  window: Trigger,
  most: number,
): Sampling<Range> {
  return new Run(program, limit).locate(window, most);
}

/** Runs the call that has been started, without recording. Past `limit` instructions it has hung. */
export function runCall(program: Program, limit: number): Sampling<Outcome> {
  return new Run(program, limit).finish();
}

/** The same, recording. `recorded` is the window's cycles, and is empty if it was never reached. */
export function* recordCall(
  program: Program,
  limit: number,
  recording: Recording,
): Sampling<Outcome & { recorded: Range }> {
  const run = new Run(program, limit);
  const recorded = yield* run.record(recording);
  return Object.assign(yield* run.finish(), { recorded });
}

/** Records the window of the call that has been started, and stops there. */
export function recordWindow(program: Program, limit: number, recording: Recording): Sampling<Range> {
  return new Run(program, limit).record(recording);
}

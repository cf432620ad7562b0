// Injects faults into a call. A fault is part of its instruction: a run that stops before the instruction
// has not met it, and one that goes back to an earlier snapshot meets it again.
import type { Firmware } from '../firmware/elf.ts';
import {
  type Interference,
  type Machine,
  MOST_CYCLES_PER_INSTRUCTION,
  PC,
  RETURN_ADDRESS,
  type RunOptions,
  type Stop,
} from '../machine.ts';
import type { Effect, Fault } from './fault.ts';
import { type Cell, findPlace, fromLittleEndian, instructionCell } from './places.ts';
import type { Strike } from './strikes.ts';

/** The bytes that a `random` fault leaves, by its number in the list. The same each time they are asked for. */
export type Scramble = (index: number, size: number) => Uint8Array;

interface Armed {
  fault: Fault;
  /** Not yet known for a fault at a cycle; Infinity if the call ends before that. */
  instruction?: number;
  /** Absent for a skip and for the instruction, which depend on where the machine is. */
  cell?: () => Cell;
  strike?: Strike;
}

function afterEffect(effect: Effect, { value, bits }: Cell, scrambled: () => bigint): bigint {
  if (!('bit' in effect)) return effect.kind === 'zero' ? 0n : scrambled();
  const mask = effect.bit < bits ? 1n << BigInt(effect.bit) : 0n;
  return { flip: value ^ mask, set: value | mask, clear: value & ~mask }[effect.kind];
}

export class Glitcher implements Interference {
  private readonly armed: Armed[];

  /** Takes hold of a machine whose call has been started, and has not yet passed any of the faults. */
  constructor(
    private readonly machine: Machine,
    firmware: Firmware,
    faults: Fault[],
    private readonly scramble: Scramble,
  ) {
    this.armed = faults.map((fault) => ({
      fault,
      instruction: fault.unit === 'i' ? fault.at : undefined,
      cell:
        fault.kind === 'skip' || fault.place.in === 'insn'
          ? undefined
          : findPlace(machine, firmware, fault.place),
    }));
    machine.interference = this;
  }

  /** Those that have landed, in the order of the faults. */
  get strikes(): Strike[] {
    return this.armed.flatMap(({ strike }) => strike ?? []);
  }

  /** The earliest fault whose cycle has not been traced to an instruction. */
  private unplaced(): Armed | undefined {
    return this.armed
      .filter(({ instruction }) => instruction === undefined)
      .sort((a, b) => a.fault.at - b.fault.at)[0];
  }

  /** Which instruction holds a cycle shows only once it has run. So this runs ahead, and goes back. */
  private place(armed: Armed): void {
    const { machine } = this;
    const here = machine.snapshot();
    const ahead = { instructions: Infinity, cycles: armed.fault.at + 1, slice: Infinity, recording: false };
    let stop: Stop = 'paused';
    while (stop === 'paused' || stop === 'watched') stop = this.advance(ahead);
    armed.instruction = machine.cycles > armed.fault.at ? machine.instructions - 1 : Infinity;
    machine.restore(here);
    // What was struck on the way has not happened yet, and may not once this fault has.
    for (const each of this.armed)
      if ((each.instruction ?? 0) >= machine.instructions) each.strike = undefined;
  }

  private inflict(armed: Armed, cell?: Cell): void {
    const { machine } = this;
    const { fault } = armed;
    const strike = {
      fault,
      instruction: machine.instructions,
      cycle: machine.cycles,
      address: machine.register(PC),
    };
    if (!cell) {
      machine.skipNext();
      armed.strike = { ...strike, change: null };
      return;
    }
    const scrambled = (): bigint => fromLittleEndian(this.scramble(this.armed.indexOf(armed), cell.bits / 8));
    const before = cell.value;
    const wanted = afterEffect(fault, cell, scrambled);
    cell.write(wanted);
    // Some bits of the flags, sp and pc cannot change, so what a place now holds is read back.
    cell.value = armed.cell?.().value ?? wanted;
    armed.strike = { ...strike, change: { bits: cell.bits, before, after: cell.value } };
  }

  /** State first and the fetch after it, since a fault may move the program counter. */
  private strikeNow(): void {
    const { machine } = this;
    const due = this.armed.filter(({ instruction }) => instruction === machine.instructions);
    if (due.length === 0 || machine.register(PC) === RETURN_ADDRESS) return;
    for (const armed of due) if (armed.cell) this.inflict(armed, armed.cell());
    if (machine.register(PC) === RETURN_ADDRESS) return;
    const fetched = instructionCell(machine);
    for (const armed of due)
      if (!armed.cell) this.inflict(armed, armed.fault.kind === 'skip' ? undefined : fetched);
  }

  /** Runs as far as the next fault that has its instruction, or to `cycles`. */
  private advance(options: Required<RunOptions>, cycles = Infinity): Stop {
    const { machine } = this;
    const isOver = (): boolean =>
      machine.instructions >= options.instructions || machine.cycles >= options.cycles;
    if (isOver() || options.slice <= 0) return machine.runUndisturbed(options);
    this.strikeNow();
    const later = this.armed.map(({ instruction = Infinity }) =>
      instruction > machine.instructions ? instruction : Infinity,
    );
    const stop = machine.runUndisturbed({
      ...options,
      instructions: Math.min(options.instructions, ...later),
      cycles: Math.min(options.cycles, cycles),
    });
    return stop === 'limit' && !isOver() ? 'paused' : stop;
  }

  run(options: Required<RunOptions>): Stop {
    for (;;) {
      const next = this.unplaced();
      const near = (next?.fault.at ?? Infinity) - MOST_CYCLES_PER_INSTRUCTION;
      if (!next || this.machine.cycles < near) return this.advance(options, near);
      this.place(next);
    }
  }
}

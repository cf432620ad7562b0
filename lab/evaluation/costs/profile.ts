// What a device costs: time, flash and RAM. This runs in a worker. docs/reference/tables.md gives the method.
import { toHex } from '../../../common/hex.ts';
import type { Firmware } from '../../../emulator/firmware/elf.ts';
import type { ElfSymbol } from '../../../emulator/firmware/symbol-table.ts';
import { functionAt, type Span } from '../../../emulator/firmware/symbols.ts';
import type { Machine, Snapshot } from '../../../emulator/machine.ts';
import { runCall } from '../../../emulator/tracing/recorder.ts';
import { noTrace } from '../../victim/results.ts';
import type { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import { type CallTree, followCalls } from './call-tree.ts';

export interface Part extends Span {
  name: string;
}

/** Of all the device's calls, those that configure it and install its key included. */
export interface Footprint {
  /** The functions that ran, and the constants that mattered. */
  code: Part[];
  /** Those that were written. */
  variables: Part[];
  /** Its greatest depth, in bytes. */
  stack: number;
}

export interface Profile {
  compiler: string;
  /** The measured call. */
  calls: CallTree;
  alarm: boolean;
  footprint?: Footprint;
}

const PAINT = 0xc5;
const PAINTED_STACK = 2 ** 16;

const partOf = ({ name, value, size, kind }: ElfSymbol): Part => ({
  name,
  address: kind === 'function' ? value - (value % 2) : value,
  size,
});

function objectsIn({ symbols, segments }: Firmware, writable: boolean): Part[] {
  const holders = segments.filter((segment) => segment.writable === writable);
  return symbols
    .filter(({ kind }) => kind === 'object')
    .filter(({ value }) => holders.some(({ address, size }) => value >= address && value < address + size))
    .map(partOf);
}

function functionsHolding(firmware: Firmware, addresses: Set<number>): Part[] {
  const starts = new Set(Array.from(addresses, (address) => functionAt(firmware, address)?.address));
  return firmware.symbols
    .filter(({ kind }) => kind === 'function')
    .map(partOf)
    .filter(({ address }) => starts.has(address));
}

/** The compiler signs its debugging information. */
function compilerOf({ debug }: Firmware): string {
  const version = /clang version ([\d.]+)/.exec(new TextDecoder().decode(debug.strings))?.[1];
  return version ? `clang ${version}` : 'an unknown compiler';
}

/** A device from power-on, as often as wanted. */
class Trials {
  private readonly machine: Machine;
  private readonly fresh: Snapshot;
  /** The most instructions in any call of the undisturbed device. One that outlasts that has changed. */
  private longest = 0;
  private readonly visited = new Set<number>();

  constructor(private readonly rig: Rig) {
    rig.supply(rig.draws.forCall(0));
    this.machine = rig.program.machine;
    this.fresh = this.machine.snapshot();
  }

  /** Follows every call, and returns the last. The other trials come after this one. */
  *follow(): Work<CallTree> {
    const { program } = this.rig;
    const trees = [];
    this.machine.restore(this.fresh);
    for (const index of program.calls.keys()) {
      program.start(index);
      trees.push(yield* followCalls(program, this.visited));
      this.longest = Math.max(this.longest, this.machine.instructions);
    }
    return trees.at(-1) as CallTree;
  }

  /** Makes every call, with the bytes of these places changed first. The result says how each ended. */
  private *run(places: Span[], change: (byte: number) => number): Work<string> {
    const { machine, rig } = this;
    machine.restore(this.fresh);
    for (const { address, size } of places) machine.write(address, machine.read(address, size).map(change));
    const endings = [];
    for (const index of rig.program.calls.keys()) {
      rig.program.start(index);
      const { output, alarm, instructions } = rig.conclude(yield* runCall(rig.program, this.longest + 1));
      endings.push([output && toHex(output), alarm, instructions]);
    }
    return JSON.stringify(endings);
  }

  *footprint(): Work<Footprint> {
    const { firmware, layout } = this.rig.program;
    const bytesOf = ({ address, size }: Span): Uint8Array => this.machine.read(address, size);

    const stack = { address: layout.stackTop - PAINTED_STACK, size: PAINTED_STACK };
    const undisturbed = yield* this.run([stack], () => PAINT);
    const deepest = [...bytesOf(stack), 0].findIndex((byte) => byte !== PAINT);
    if (deepest === 0) throw new Error('The stack went deeper than it was painted.');

    // A variable that is still zero may have been left alone, or had zero written to it.
    const variables = objectsIn(firmware, true);
    const zeros = variables.filter((each) => !bytesOf(each).some(Boolean));
    yield* this.run(zeros, () => PAINT);
    const unused = zeros.filter((each) => bytesOf(each).every((byte) => byte === PAINT));

    const code = functionsHolding(firmware, this.visited);
    for (const constant of objectsIn(firmware, false))
      if ((yield* this.run([constant], (byte) => ~byte)) !== undisturbed) code.push(constant);

    return {
      code,
      variables: variables.filter((each) => !unused.includes(each)),
      stack: 4 * Math.ceil((PAINTED_STACK - deepest) / 4),
    };
  }
}

/** The rig must be new, and is of no use afterwards. The footprint takes as long again, so it must be asked for. */
export function* profile(rig: Rig, sized: boolean): Work<Profile> {
  const trials = new Trials(rig);
  const { alarm, crash } = yield* rig.call(0, false);
  if (crash !== null) throw noTrace(0, crash);
  return {
    compiler: compilerOf(rig.program.firmware),
    alarm,
    calls: yield* trials.follow(),
    footprint: sized ? yield* trials.footprint() : undefined,
  };
}

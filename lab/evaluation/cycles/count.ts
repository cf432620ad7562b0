// Counts a window's cycles by function and by instruction. This runs in a worker.
import type { Disassembler } from '../../../emulator/debugging/disassembler.ts';
import { Flow } from '../../../emulator/debugging/flow.ts';
import { functionAt } from '../../../emulator/firmware/symbols.ts';
import type { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';

export interface Tally {
  name: string;
  /** The instructions that ran. One that an IT block passed over counts too. */
  instructions: number;
  cycles: number;
}

/** Each list has the most cycles first. */
export interface CycleCount {
  /** A function's own instructions, without those of its callees. */
  byFunction: Tally[];
  byInstruction: Tally[];
}

type Counts = Omit<Tally, 'name'>;

function sumBy(byAddress: Map<number, Counts>, nameOf: (address: number) => string): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const [address, { instructions, cycles }] of byAddress) {
    const name = nameOf(address);
    const tally = tallies.get(name) ?? { name, instructions: 0, cycles: 0 };
    tally.instructions += instructions;
    tally.cycles += cycles;
    tallies.set(name, tally);
  }
  return [...tallies.values()].sort((a, b) => b.cycles - a.cycles);
}

export function* countCycles(rig: Rig, disassemble: Disassembler): Work<CycleCount> {
  const { machine, firmware } = rig.program;
  const window = yield* rig.locate(0, Infinity);
  yield* rig.start(0);
  const flow = yield* Flow.open(machine, window);
  const byAddress = new Map<number, Counts>();
  yield* flow.scan(window, (address, from, to) => {
    let counts = byAddress.get(address);
    if (!counts) {
      counts = { instructions: 0, cycles: 0 };
      byAddress.set(address, counts);
    }
    counts.instructions++;
    counts.cycles += Math.min(to, window.to) - Math.max(from, window.from);
  });
  return {
    byFunction: sumBy(byAddress, (address) => functionAt(firmware, address)?.name ?? '(no name)'),
    // Without the operands, and without the .w of a wide encoding.
    byInstruction: sumBy(byAddress, (address) =>
      disassemble(machine, firmware, { address, itState: 0 }).replace(/[. ].*/, ''),
    ),
  };
}

// One call of an experiment, as the instructions behind its samples.
import type { Range } from '../../common/range.ts';
import type { Disassembler } from '../../emulator/debugging/disassembler.ts';
import { type Executed, Flow, type Visitor } from '../../emulator/debugging/flow.ts';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import { LineTable } from '../../emulator/firmware/lines.ts';
import { functionAt } from '../../emulator/firmware/symbols.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../workers/work.ts';

/** An instruction, and where it comes from as far as the firmware says. */
export interface Place {
  address: number;
  function: string | null;
  file: string | null;
  line: number | null;
  /** Its disassembly. */
  instruction: string;
}

/** A compiler gives such an instruction the line of the function's closing brace. What decided it says more. */
export const isConditionalReturn = (instruction: string): boolean => /^(pop|bx)[a-z]{2}\b/.test(instruction);

let disassembler: Disassembler | undefined;

export async function loadDisassembler(): Promise<Disassembler> {
  return (disassembler ??= await (
    await import('../../emulator/debugging/disassembler.ts')
  ).openDisassembler());
}

/** All its ranges are in samples. */
export class Track {
  readonly lines: LineTable;
  /** The cycle of sample 0. */
  readonly origin: number;
  /** The samples that show the core at work. After a late trigger, idle ones follow. */
  readonly length: number;

  private constructor(
    readonly rig: Rig,
    readonly index: number,
    private readonly flow: Flow,
    lateness: number,
  ) {
    const { from, to } = this.window;
    this.lines = new LineTable(rig.program.firmware);
    this.origin = Math.min(to, from + lateness);
    this.length = to - this.origin;
  }

  /** The rig is the track's own, until another is opened on it. */
  static *open(rig: Rig, index: number, lateness = rig.draws.forCall(index).lateness): Work<Track> {
    const window = yield* rig.locate(index);
    yield* rig.start(index);
    return new Track(rig, index, yield* Flow.open(rig.program.machine, window), lateness);
  }

  /** In cycles. */
  get window(): Range {
    return this.flow.replay.window;
  }

  /** Visits each instruction that has a sample in the range, with all the samples that it has. */
  *scan(range: Range, visit: Visitor): Work<void> {
    const { origin, length } = this;
    const first = Math.max(0, range.from);
    const end = Math.min(length, range.to);
    if (first >= end) return;
    yield* this.flow.scan({ from: origin + first, to: origin + end }, (address, from, to, exit) => {
      visit(address, Math.max(0, from - origin), Math.min(length, to - origin), exit);
    });
  }

  /** Stops the machine just before the instruction that owns a sample, and returns that one's cycles. */
  *stopAt(position: number): Work<Executed> {
    const owner = yield* this.flow.ownerOf(this.origin + position);
    yield* this.flow.replay.seek(owner.from);
    return owner;
  }

  *runTo(cycle: number): Work<void> {
    yield* this.flow.replay.seek(cycle);
  }

  /** Of the instruction at which the machine is stopped. */
  placeOf({ address }: Executed, disassemble: Disassembler): Place {
    const { machine, firmware } = this.rig.program;
    return {
      address,
      function: functionAt(firmware, address)?.name ?? null,
      ...(this.lines.lineAt(address) ?? { file: null, line: null }),
      instruction: disassemble(machine, firmware),
    };
  }

  /** Stretches less than a column apart are joined. */
  *samplesOfLine(source: SourceLine, range: Range, columns: number): Work<Range[]> {
    const addresses = this.lines.addressesOf(source);
    const lowest = addresses[0]?.from ?? 0;
    const highest = addresses.at(-1)?.to ?? 0;
    const column = (Math.min(range.to, this.length) - range.from) / columns;
    const found: Range[] = [];
    yield* this.scan(range, (address, from, to) => {
      if (address < lowest || address >= highest) return;
      if (!addresses.some((each) => address >= each.from && address < each.to)) return;
      const last = found.at(-1);
      if (last && from - last.to < Math.max(1, column)) last.to = to;
      else found.push({ from, to });
    });
    return found;
  }
}

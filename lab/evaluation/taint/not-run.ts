// The code that no call ran, in the functions that some call entered. No verdict covers it.
import { countOf, formatAddress } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import { decodeAt, extentAround, instructionsIn } from '../../../emulator/debugging/code.ts';
import type { Program } from '../../../emulator/firmware/program.ts';
import type { Locations } from './locations.ts';

export interface NotRun {
  function: string | null;
  /** The first instruction that never ran, and how many there are. Without the function's size, there may be more. */
  address: number;
  instructions: number;
  /** The lines that have such an instruction. */
  lines: { file: string; line: number }[];
}

/** `coverage` says of each instruction that the core came to whether it ran. */
function addressesNotRun({ machine, firmware }: Program, coverage: Map<number, boolean>): number[] {
  const missed = new Set<number>();
  let extent: Range | undefined;
  for (const address of [...coverage.keys()].sort((a, b) => a - b)) {
    if (extent && address < extent.to) continue;
    extent = extentAround(firmware, address);
    if (extent) {
      const code = instructionsIn(machine, firmware, extent).filter(({ isFiller }) => !isFiller);
      for (const instruction of code) missed.add(instruction.address);
      continue;
    }
    // Where a function has no size, only the far sides of its branches are known to be code.
    const { size, target, goesOn } = decodeAt(machine, address);
    missed.add(address);
    if (target !== null) missed.add(target);
    if (target !== null && goesOn) missed.add(address + size);
  }
  return [...missed].filter((address) => coverage.get(address) !== true).sort((a, b) => a - b);
}

export function codeNotRun(program: Program, coverage: Map<number, boolean>, locations: Locations): NotRun[] {
  const stubbed = (program.firmware.stubs ?? []).flatMap((stub) => ('name' in stub ? stub.name : []));
  const functions = new Map<string | null, NotRun>();
  for (const address of addressesNotRun(program, coverage)) {
    const { function: name, file, line } = locations.at(address);
    if (name !== null && stubbed.includes(name)) continue;
    const entry = functions.get(name) ?? { function: name, address, instructions: 0, lines: [] };
    functions.set(name, entry);
    entry.instructions++;
    const isListed = entry.lines.some((each) => each.file === file && each.line === line);
    if (file !== null && line !== null && !isListed) entry.lines.push({ file, line });
  }
  for (const { lines } of functions.values())
    lines.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  return [...functions.values()];
}

const MOST_LINES_SHOWN = 8;
const MOST_FUNCTIONS_SHOWN = 10;

function describeLines({ lines, instructions, address }: NotRun): string {
  if (lines.length === 0) return `${countOf(instructions, 'instruction')} from ${formatAddress(address)}`;
  const shown = lines.slice(0, MOST_LINES_SHOWN).map(({ file, line }, index) => {
    const isInSameFile = file === lines[index - 1]?.file;
    return isInSameFile ? String(line) : `${file.split(/[/\\]/).at(-1) ?? ''}:${line}`;
  });
  return shown.join(', ') + (lines.length > shown.length ? ' and more' : '');
}

/** A sentence, or null if all ran. */
export function describeNotRun(notRun: NotRun[]): string | null {
  if (notRun.length === 0) return null;
  const shown = notRun
    .slice(0, MOST_FUNCTIONS_SHOWN)
    .map((entry) => `${entry.function ?? 'a function without a name'} (${describeLines(entry)})`);
  const rest = notRun.length - shown.length;
  const more = rest > 0 ? `; and ${countOf(rest, 'more function')}` : '';
  return `Some code never ran, and so is not tested, in ${shown.join('; ')}${more}.`;
}

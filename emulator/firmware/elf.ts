// Reads the parts of an Arm ELF executable that it takes to run it and to follow it in its source.
import { UserError } from '../../common/errors.ts';
import type { Range } from '../../common/range.ts';
import {
  type DebugSections,
  debugSectionsIn,
  half,
  inflateDebugSections,
  readSections,
  slice,
  word,
} from './sections.ts';
import { placeSections, readSegments, type Segment } from './segments.ts';
import { readStartUp, type StartUp } from './start-up.ts';
import type { Stub } from './stub-notation.ts';
import {
  dataInCodeOf,
  type Declassification,
  declassificationsIn,
  type ElfSymbol,
  readSymbolTable,
  symbolsIn,
} from './symbol-table.ts';

export const MOST_FIRMWARE_BYTES = 64 * 2 ** 20;

export interface Firmware {
  segments: Segment[];
  symbols: ElfSymbol[];
  debug: DebugSections;
  declassifications: Declassification[];
  /** The addresses in code that hold data, such as literal pools and jump tables, in order. */
  dataInCode: Range[];
  startUp: StartUp;
  /** Its functions take and return floating-point numbers in the floating-point unit's registers. */
  isHardFloat: boolean;
  /** What the user should know of how the file was read. */
  notes: string[];
  stubs?: Stub[];
}

const RELOCATABLE = 1;
const EXECUTABLE = 2;
const ARM = 40;
const HARD_FLOAT = 0x400;
const OTHER_MACHINES: Record<number, string> = {
  3: 'x86',
  62: 'x86-64',
  83: 'AVR',
  94: 'Xtensa',
  183: '64-bit Arm',
  243: 'RISC-V',
};

export function isElf(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === '\x7fELF';
}

/** From the start of a file. An object file, or a program for the host, is not one. */
export function isArmExecutable(bytes: Uint8Array): boolean {
  return isElf(bytes) && bytes[16] === EXECUTABLE && bytes[18] === ARM;
}

export function checkFirmwareSize(file: Uint8Array): void {
  if (file.length > MOST_FIRMWARE_BYTES)
    throw new UserError('The firmware is larger than the limit of 64 MiB.');
  if (file.length === 0) throw new UserError('The firmware file is empty.');
}

export function readHeader(file: Uint8Array): DataView {
  checkFirmwareSize(file);
  if (!isElf(file))
    throw new UserError('The firmware is not an ELF file. Give the file that the linker wrote.');
  const header = new DataView(Uint8Array.from(slice(file, 0, 52, 'header')).buffer);
  const machine = half(header, 18);
  if (file[5] !== 1)
    throw new UserError('The ELF file is big-endian. Build it for a little-endian Cortex-M.');
  if (machine !== ARM || file[4] !== 1) {
    const other = OTHER_MACHINES[machine] ?? 'another processor';
    throw new UserError(`The ELF file is for ${other}, not for a 32-bit Arm Cortex-M.`);
  }
  if (half(header, 16) !== EXECUTABLE) {
    const kind = half(header, 16) === RELOCATABLE ? 'an object file' : 'not a fixed-address executable';
    throw new UserError(`The ELF file is ${kind}. Link it into a static executable first.`);
  }
  return header;
}

/** Compressed debug information is left out: `openElf` reads that too. */
export function parseElf(file: Uint8Array): Firmware {
  const header = readHeader(file);
  const stored = readSegments(file, header);
  const sections = readSections(file, header);
  const table = readSymbolTable(sections);
  const symbols = symbolsIn(table);
  const { segments, startUp } = readStartUp(placeSections(stored, sections), sections, symbols);
  return {
    segments,
    symbols,
    debug: debugSectionsIn(sections),
    declassifications: declassificationsIn(table),
    dataInCode: dataInCodeOf(table, sections),
    startUp,
    isHardFloat: (word(header, 36) & HARD_FLOAT) !== 0,
    notes: [],
  };
}

export async function openElf(file: Uint8Array): Promise<Firmware> {
  const firmware = parseElf(file);
  const debug = await inflateDebugSections(readSections(file, readHeader(file)));
  if (!('problem' in debug)) return { ...firmware, debug };
  const note = `The debug information ${debug.problem}, so the firmware runs as if it were built without -g.`;
  return { ...firmware, debug: debugSectionsIn([]), notes: [note] };
}

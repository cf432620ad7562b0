// What a chip's start-up code runs before `main`: the unpacking of compressed variables, and the constructors.
import { UserError } from '../../common/errors.ts';
import { formatAddress, formatCount } from '../../common/format.ts';
import { littleEndian } from '../../common/numbers.ts';
import { isInMemory, records, type Section, SECTION_FLAGS, SECTION_TYPES, word } from './sections.ts';
import { type Segment, segmentAt, storedAt } from './segments.ts';
import type { ElfSymbol } from './symbol-table.ts';

/** A call of armlink's own routine that unpacks a region of variables. */
export interface Unpacking {
  routine: number;
  from: number;
  to: number;
  size: number;
}

export interface StartUp {
  unpackings: Unpacking[];
  /** Their addresses, in the order in which they run. */
  constructors: number[];
  /** The second word of the image, which is its reset handler if it begins with a vector table. */
  resetVector?: number;
}

const MOST_ENTRIES = 10_000;

interface Table {
  address: number;
  entries: DataView[];
}

function tableAt(segments: Segment[], address: number, size: number, entrySize: number): Table {
  const bytes = storedAt(segments, address, size);
  if (!bytes || size > MOST_ENTRIES * entrySize)
    throw new UserError(
      `The ELF file is damaged: the start-up table at ${formatAddress(address)} is not in it, or has over ${formatCount(MOST_ENTRIES)} entries.`,
    );
  return { address, entries: records(bytes, entrySize) };
}

/** The table that the linker put between two symbols, unless it is empty. */
function tableBetween(
  segments: Segment[],
  symbols: ElfSymbol[],
  names: [string, string],
  entrySize: number,
): Table | undefined {
  const [start, end] = names.map((name) => symbols.find((symbol) => symbol.name === name)?.value);
  if (start === undefined || end === undefined || end <= start) return undefined;
  return tableAt(segments, start, end - start, entrySize);
}

const withoutThumbBit = (pointer: number): number => (pointer & ~1) >>> 0;

/**
 * armlink compresses variables unless told not to, and the section then holds the packed bytes. Each entry of its
 * region table is a source, a destination, a size and the routine that copies, zeroes or unpacks.
 */
function readUnpackings(segments: Segment[], symbols: ElfSymbol[]): Unpacking[] {
  const unpackers = new Set(
    symbols.filter(({ name }) => /^__decompress\d$/.test(name)).map(({ value }) => withoutThumbBit(value)),
  );
  if (unpackers.size === 0) return [];
  const table = tableBetween(segments, symbols, ['Region$$Table$$Base', 'Region$$Table$$Limit'], 16);
  const unpackings = (table?.entries ?? [])
    .map((entry) => ({
      from: word(entry, 0),
      to: word(entry, 4),
      size: word(entry, 8),
      routine: withoutThumbBit(word(entry, 12)),
    }))
    .filter(({ routine }) => unpackers.has(routine));
  if (unpackings.length > 0 && unpackings.every(({ to, size }) => to + size <= 2 ** 32)) return unpackings;
  throw new UserError(
    'armlink has compressed the firmware’s variables, and the file does not say where they go. Link it with --datacompressor=off.',
  );
}

/** A linker script that does not gather `.init_array.PRIORITY` leaves each as a section of its own. */
const priorityOf = ({ name }: Section): number => Number(/\.(\d+)$/.exec(name)?.[1] ?? 2 ** 16);

/** `.preinit_array` or `.init_array`. A linker script may have put it within another section. */
function readArray(
  segments: Segment[],
  sections: Section[],
  symbols: ElfSymbol[],
  name: string,
  type: number,
): number[] {
  const marked = tableBetween(segments, symbols, [`__${name}_start`, `__${name}_end`], 4);
  if (marked) return marked.entries.map((entry) => word(entry, 0));
  const own = sections
    .filter((section) => isInMemory(section) && (section.type === type || section.name === `.${name}`))
    .sort((a, b) => priorityOf(a) - priorityOf(b));
  const pointers: number[] = [];
  for (const { address, size } of own) {
    // The limit holds for all of the sections together.
    if (pointers.length > MOST_ENTRIES)
      throw new UserError(`The ELF file is damaged: it has over ${formatCount(MOST_ENTRIES)} constructors.`);
    pointers.push(...tableAt(segments, address, size, 4).entries.map((entry) => word(entry, 0)));
  }
  return pointers;
}

/** armlink's entries are distances from the entry itself. TI's linker has the same table, with addresses. */
function readArmlinkArray(segments: Segment[], symbols: ElfSymbol[]): number[] | undefined {
  const table = tableBetween(segments, symbols, ['SHT$$INIT_ARRAY$$Base', 'SHT$$INIT_ARRAY$$Limit'], 4);
  if (!table) return undefined;
  const functions = new Set(symbols.filter(({ kind }) => kind === 'function').map(({ value }) => value));
  const values = table.entries.map((entry) => word(entry, 0));
  if (values.every((value) => functions.has(value))) return values;
  return values.map((distance, index) => (table.address + 4 * index + distance) >>> 0);
}

function readResetVector(segments: Segment[], sections: Section[]): number | undefined {
  const [first] = sections
    .filter(
      (section) =>
        isInMemory(section) && !(section.flags & SECTION_FLAGS.writable) && section.bytes.length >= 8,
    )
    .sort((a, b) => a.address - b.address);
  const vectors = first && storedAt(segments, first.address, 8);
  return vectors && littleEndian(vectors.subarray(4));
}

/** In the segments that it returns, a compressed region is zeros of its whole size until it is unpacked. */
export function readStartUp(
  segments: Segment[],
  sections: Section[],
  symbols: ElfSymbol[],
): { segments: Segment[]; startUp: StartUp } {
  const unpackings = readUnpackings(segments, symbols);
  const pointers = [
    ...readArray(segments, sections, symbols, 'preinit_array', SECTION_TYPES.preinitArray),
    ...(readArmlinkArray(segments, symbols) ??
      readArray(segments, sections, symbols, 'init_array', SECTION_TYPES.initArray)),
  ];
  // Padding and the end marks of older runtimes are 0 or -1.
  const constructors = pointers
    .filter((pointer) => pointer !== 0 && pointer !== 0xffff_ffff)
    .map(withoutThumbBit);
  const unpacked = unpackings.map(({ to, size }) => segmentAt(to, new Uint8Array(), true, size));
  return {
    segments: [
      ...segments.filter(({ address }) => !unpackings.some(({ to }) => to === address)),
      ...unpacked,
    ],
    startUp: { unpackings, constructors, resetVector: readResetVector(segments, sections) },
  };
}

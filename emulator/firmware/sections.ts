// The sections of an ELF file, and the debug information in them.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';

export interface Section {
  name: string;
  type: number;
  flags: number;
  address: number;
  size: number;
  /** The index of a section that it refers to. */
  link: number;
  /** Shorter than `size` if the section is only zeros, or the file is cut short. */
  bytes: Uint8Array;
}

export const SECTION_TYPES = {
  symbols: 2,
  zeros: 8,
  initArray: 14,
  preinitArray: 16,
  attributes: 0x7000_0003,
};
export const SECTION_FLAGS = { writable: 1, allocated: 2, code: 4, threadLocal: 0x400, compressed: 0x800 };

export const word = (record: DataView, offset: number): number => record.getUint32(offset, true);
export const half = (record: DataView, offset: number): number => record.getUint16(offset, true);

export function cutShort(what: string): UserError {
  return new UserError(`The ELF file is cut short or damaged: its ${what} would lie past its end.`);
}

export function slice(file: Uint8Array, offset: number, size: number, what: string): Uint8Array {
  if (offset + size > file.length) throw cutShort(what);
  return file.subarray(offset, offset + size);
}

/** A table of records, each as a reader of its fields. */
export function records(bytes: Uint8Array, size: number): DataView[] {
  const length = Math.floor(bytes.length / size);
  return Array.from(
    { length },
    (_, index) => new DataView(bytes.buffer, bytes.byteOffset + index * size, size),
  );
}

/** Longer than any real name, and a bound on the work that a damaged table can cause. */
const LONGEST_NAME = 1024;
const decoder = new TextDecoder();

export function nameAt(names: Uint8Array, offset: number): string {
  const rest = names.subarray(offset, offset + LONGEST_NAME);
  return decoder.decode(rest.subarray(0, Math.max(0, rest.indexOf(0))));
}

export function readSections(file: Uint8Array, header: DataView): Section[] {
  const entries = records(slice(file, word(header, 32), half(header, 48) * 40, 'list of sections'), 40);
  const bytesOf = (entry?: DataView): Uint8Array =>
    entry && word(entry, 4) !== SECTION_TYPES.zeros
      ? file.subarray(word(entry, 16), word(entry, 16) + word(entry, 20))
      : new Uint8Array();
  const names = bytesOf(entries[half(header, 50)]);
  return entries.map((entry) => ({
    name: nameAt(names, word(entry, 0)),
    type: word(entry, 4),
    flags: word(entry, 8),
    address: word(entry, 12),
    size: word(entry, 20),
    link: word(entry, 24),
    bytes: bytesOf(entry),
  }));
}

/** Whether a section takes up memory on the chip. A thread's zeroed variables only describe some. */
export function isInMemory({ type, flags, size }: Section): boolean {
  const isTemplate = type === SECTION_TYPES.zeros && (flags & SECTION_FLAGS.threadLocal) !== 0;
  return (flags & SECTION_FLAGS.allocated) !== 0 && size > 0 && !isTemplate;
}

/** The bytes of the section of this name. They are empty if there is none, or if it is compressed. */
export function contentsOf(sections: Section[], name: string): Uint8Array {
  const section = sections.find((each) => each.name === name);
  return section && !(section.flags & SECTION_FLAGS.compressed) ? section.bytes : new Uint8Array();
}

/** Each is the section whose name is `.debug_` and this. */
const DEBUG_NAMES = {
  lines: 'line',
  strings: 'str',
  lineStrings: 'line_str',
  info: 'info',
  abbreviations: 'abbrev',
  stringOffsets: 'str_offsets',
  addresses: 'addr',
  ranges: 'ranges',
  rangeLists: 'rnglists',
};

/** Each is empty if the file lacks it. */
export type DebugSections = Record<keyof typeof DEBUG_NAMES, Uint8Array>;

export function debugSectionsIn(sections: Section[]): DebugSections {
  const entries = Object.entries(DEBUG_NAMES).map(([key, name]) => [
    key,
    contentsOf(sections, `.debug_${name}`),
  ]);
  return Object.fromEntries(entries) as DebugSections;
}

const MOST_INFLATED_MEBIBYTES = 64;
const ZLIB = 1;

/** ELF's own header of a compressed section, and GNU's older one of a `.zdebug_` section, are both this long. */
const COMPRESSION_HEADER_SIZE = 12;

/** Throws if the stream is damaged, or does not hold exactly `size` bytes. */
async function inflate(stream: Uint8Array, size: number): Promise<Uint8Array> {
  const reader = new Blob([stream.slice()])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  const bytes = new Uint8Array(size);
  let filled = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, filled);
    filled += part.value.length;
  }
  if (filled < size) throw new RangeError('The section is shorter than it says.');
  return bytes;
}

/** The debug sections, with those that `-gz` compressed inflated; or why they cannot be. */
export async function inflateDebugSections(
  sections: Section[],
): Promise<DebugSections | { problem: string }> {
  const inflated: Section[] = [];
  let room = MOST_INFLATED_MEBIBYTES * 2 ** 20;
  for (const ending of Object.values(DEBUG_NAMES)) {
    const name = `.debug_${ending}`;
    const section = sections.find((each) => each.name === name || each.name === `.zdebug_${ending}`);
    if (!section || (section.name === name && !(section.flags & SECTION_FLAGS.compressed))) continue;

    const [header] = records(section.bytes.subarray(0, COMPRESSION_HEADER_SIZE), COMPRESSION_HEADER_SIZE);
    if (!header) return { problem: 'is damaged' };
    const isGnu = section.name !== name;
    if (!isGnu && word(header, 0) !== ZLIB)
      return { problem: 'is not compressed with zlib (build with -gz=zlib, not zstd)' };
    const size = isGnu ? header.getUint32(8) : word(header, 4);
    room -= size;
    if (room < 0)
      return { problem: `inflates to more than the limit of ${formatCount(MOST_INFLATED_MEBIBYTES)} MiB` };
    const bytes = await inflate(section.bytes.subarray(COMPRESSION_HEADER_SIZE), size).catch(() => undefined);
    if (!bytes) return { problem: 'is damaged' };
    inflated.push({ ...section, name, flags: 0, size, bytes });
  }
  return debugSectionsIn([...inflated, ...sections]);
}

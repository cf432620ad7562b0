// What an ELF file puts where in memory.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import {
  cutShort,
  half,
  isInMemory,
  records,
  type Section,
  SECTION_FLAGS,
  SECTION_TYPES,
  slice,
  word,
} from './sections.ts';

export interface Segment {
  address: number;
  /** Where its bytes are kept in flash, for start-up code to copy. */
  loadAddress: number;
  /** In memory. What `bytes` does not cover is zeros. */
  size: number;
  bytes: Uint8Array;
  writable: boolean;
}

export const isInSegment = (segment: Segment, address: number): boolean =>
  address >= segment.address && address < segment.address + segment.size;

/** One that runs where it is stored. */
export function segmentAt(
  address: number,
  bytes: Uint8Array,
  writable: boolean,
  size = bytes.length,
): Segment {
  return { address, loadAddress: address, size, bytes, writable };
}

/** What flash holds of these segments. */
export function flashCopiesOf(segments: Segment[]): Segment[] {
  return segments
    .filter(({ bytes }) => bytes.length > 0)
    .map(({ loadAddress, bytes }) => segmentAt(loadAddress, bytes, false));
}

const LOADED_SEGMENT = 1;

/** More than any real layout has, and a bound on the work that a damaged file can cause. */
const MOST_SEGMENTS = 1000;

const tooScattered = (): UserError =>
  new UserError(
    `The ELF file is damaged, or has more than the limit of ${formatCount(MOST_SEGMENTS)} parts to load.`,
  );

const misplaced = (what: string): UserError =>
  new UserError(`The ELF file is damaged: a ${what} does not fit where it says it goes.`);

export function readSegments(file: Uint8Array, header: DataView): Segment[] {
  const table = slice(file, word(header, 28), half(header, 44) * 32, 'list of segments');
  const loaded = records(table, 32).filter(
    (entry) => word(entry, 0) === LOADED_SEGMENT && word(entry, 20) > 0,
  );
  if (loaded.length === 0) throw new UserError('The ELF file has nothing to load.');
  if (loaded.length > MOST_SEGMENTS) throw tooScattered();
  return loaded.map((entry) => {
    const address = word(entry, 8);
    const loadAddress = word(entry, 12);
    const stored = word(entry, 16);
    const size = word(entry, 20);
    if (stored > size || address + size > 2 ** 32 || loadAddress + stored > 2 ** 32)
      throw misplaced('segment');
    const bytes = slice(file, stored && word(entry, 4), stored, 'code or data');
    return { address, loadAddress, size, bytes, writable: (word(entry, 24) & 2) !== 0 };
  });
}

/** Whether a segment puts a section's bytes at the section's address. */
function places(segment: Segment, { type, address, size, bytes }: Section): boolean {
  const offset = address - segment.address;
  if (offset < 0 || offset + size > segment.size) return false;
  if (type === SECTION_TYPES.zeros) return true;
  return offset < segment.bytes.length && bytes.byteOffset === segment.bytes.byteOffset + offset;
}

function segmentOf({ type, flags, address, size, bytes }: Section): Segment {
  if (address + size > 2 ** 32) throw misplaced('section');
  if (type !== SECTION_TYPES.zeros && bytes.length < size) throw cutShort('code or data');
  return segmentAt(address, bytes, (flags & SECTION_FLAGS.writable) !== 0, size);
}

/**
 * GNU ld and lld give each segment the address that it runs at. armlink's segments are only what is stored in
 * flash, and its sections alone say where each execution region runs. Later segments lie over earlier ones.
 */
export function placeSections(segments: Segment[], sections: Section[]): Segment[] {
  const inMemory = sections.filter(isInMemory);
  if (inMemory.every((section) => segments.some((segment) => places(segment, section)))) return segments;

  const flash = flashCopiesOf(segments);
  const regions = inMemory.filter(
    (section) => section.flags & SECTION_FLAGS.writable || !flash.some((image) => places(image, section)),
  );
  if (regions.length > MOST_SEGMENTS) throw tooScattered();
  return [...flash, ...regions.map(segmentOf)];
}

/** The topmost segment that has bytes for all of these addresses. */
export function segmentStoring(segments: Segment[], address: number, size: number): Segment | undefined {
  return segments.findLast(
    (each) => address >= each.address && address + size <= each.address + each.bytes.length,
  );
}

/** The bytes that the file gives for these addresses, if one segment has them all. */
export function storedAt(segments: Segment[], address: number, size: number): Uint8Array | undefined {
  const holder = segmentStoring(segments, address, size);
  return holder?.bytes.subarray(address - holder.address, address - holder.address + size);
}

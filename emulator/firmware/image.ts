// The user's firmware in any of its forms, on the board that they describe.
import { UserError } from '../../common/errors.ts';
import { littleEndian, parseWord } from '../../common/numbers.ts';
import { parseCall } from './call.ts';
import { checkFirmwareSize, type Firmware, isElf, openElf } from './elf.ts';
import { debugSectionsIn } from './sections.ts';
import { isInSegment, type Segment, segmentAt } from './segments.ts';
import { parseStub } from './stub-notation.ts';
import { withStubs } from './stubs.ts';
import type { ElfSymbol } from './symbol-table.ts';

/** What a firmware file does not say, each item in the notation of docs/guides/your-firmware.md. */
export interface Board {
  /** Where a raw binary is loaded. */
  base?: string;
  symbols?: string[];
  memory?: string[];
  stubs?: string[];
}

type ImageFormat = 'ELF' | 'Intel HEX' | 'raw binary';

export function formatOfImage(file: Uint8Array): ImageFormat {
  if (isElf(file)) return 'ELF';
  return /^\s*:[\da-f]{10}/i.test(new TextDecoder().decode(file.subarray(0, 64)))
    ? 'Intel HEX'
    : 'raw binary';
}

const isRam = (address: number): boolean => address >= 0x2000_0000 && address < 0x4000_0000;

function checkedSegment(
  address: number,
  bytes: Uint8Array,
  size = bytes.length,
  writable = isRam(address),
): Segment {
  if (address + size > 2 ** 32)
    throw new UserError('Some of the firmware’s memory would lie past address 0xffffffff.');
  return segmentAt(address, bytes, writable, size);
}

/** An extended linear address of 0x8000 or more: its first digit, three more, and its checksum's two. */
const UPPER_ADDRESS = /^:02000004([89a-f])([\da-f]{3})([\da-f])([\da-f])$/i;
const ANY_ADDRESS = /^:0200000[24]/;
/** A start address, which is ignored. In place of a record, it keeps the numbers of the rest for messages. */
const IDLE_RECORD = ':0400000500000000F7';
const END_RECORD = /^:00000001FF$/i;

/** The library's addresses are signed, so it is given each half of memory as a file of its own that starts at 0. */
function halvesOf(records: string[]): { start: number; records: string[] }[] {
  const flip = (digit: string): string => (parseInt(digit, 16) ^ 8).toString(16);
  const lower = [];
  const upper = [];
  let isUpper = false;
  for (const record of records) {
    if (ANY_ADDRESS.test(record)) isUpper = UPPER_ADDRESS.test(record);
    const lowered = record.replace(
      UPPER_ADDRESS,
      (_, top: string, rest: string, sumHigh: string, sumLow: string) =>
        `:02000004${flip(top)}${rest}${flip(sumHigh)}${sumLow}`,
    );
    lower.push(!isUpper || END_RECORD.test(record) ? record : IDLE_RECORD);
    upper.push(isUpper || END_RECORD.test(record) ? lowered : IDLE_RECORD);
  }
  return [
    { start: 0, records: lower },
    { start: 2 ** 31, records: upper },
  ];
}

async function readHex(file: Uint8Array): Promise<Segment[]> {
  const { default: MemoryMap } = await import('nrf-intel-hex');
  const records = new TextDecoder().decode(file).trim().split(/\s+/);
  if (!records.some((record) => END_RECORD.test(record)))
    throw new UserError('The Intel HEX file is cut short: it has no end-of-file record.');
  try {
    return halvesOf(records).flatMap((half) =>
      Array.from(MemoryMap.fromHex(half.records.join('\n')), ([address, bytes]) =>
        checkedSegment(half.start + address, bytes),
      ),
    );
  } catch (error) {
    throw new UserError(`The Intel HEX file is damaged. ${(error as Error).message}.`);
  }
}

function symbolAt(segments: Segment[], name: string, address: number): ElfSymbol {
  const isCode = segments.some((each) => !each.writable && isInSegment(each, address));
  return isCode
    ? { name, value: (address | 1) >>> 0, size: 0, kind: 'function', global: true }
    : { name, value: address, size: 1, kind: 'object', global: true };
}

/** An image that starts with a vector table names its reset handler in its second word. */
function resetHandlerOf(segments: Segment[]): ElfSymbol[] {
  const bytes = segments[0]?.bytes.slice(4, 8);
  const address = bytes?.length === 4 ? littleEndian(bytes) : 0;
  return [symbolAt(segments, 'reset', address)].filter(
    ({ kind }) => kind === 'function' && address % 2 === 1,
  );
}

async function readImage(file: Uint8Array, { base }: Board): Promise<Firmware> {
  checkFirmwareSize(file);
  const format = formatOfImage(file);
  if (format === 'raw binary' && base === undefined)
    throw new UserError(
      'The firmware is neither an ELF nor an Intel HEX file. If it is a raw binary, give its base address, such as 0x08000000.',
    );
  if (format !== 'raw binary' && base !== undefined)
    throw new UserError(`An ${format} file has its own addresses. A base address is for a raw binary.`);
  if (format === 'ELF') return openElf(file);
  const segments =
    base === undefined ? await readHex(file) : [checkedSegment(parseWord(base, 'The base address'), file)];
  if (segments.length === 0) throw new UserError('The Intel HEX file has nothing to load.');
  return {
    segments,
    symbols: resetHandlerOf(segments),
    debug: debugSectionsIn([]),
    declassifications: [],
    dataInCode: [],
    startUp: { unpackings: [], constructors: [] },
    isHardFloat: false,
    notes: [],
  };
}

function parseRegion(text: string): Segment {
  const [address = '', size, access = 'rw', ...rest] = text.split(':').map((field) => field.trim());
  if (size === undefined || !['rw', 'ro'].includes(access) || rest.length > 0)
    throw new UserError(
      `"${text}" is not a region of memory. Write it like 0x10000000:64K, or 0x1fff7000:4K:ro.`,
    );
  return checkedSegment(
    parseWord(address, 'A region’s address'),
    new Uint8Array(),
    parseWord(size, 'A region’s size'),
    access === 'rw',
  );
}

function parseSymbol(text: string, segments: Segment[]): ElfSymbol {
  const [, name, address = ''] = /^\s*([a-z_][\w.$]*)\s*=(.*)$/i.exec(text) ?? [];
  if (name === undefined) throw new UserError(`"${text}" is not a symbol. Write it like encrypt=0x08000124.`);
  return symbolAt(segments, name, parseWord(address, `The address of ${name}`));
}

/** A call may give an address in place of a name. */
export async function openImage(file: Uint8Array, board: Board & { calls?: string[] }): Promise<Firmware> {
  const image = await readImage(file, board);
  const { segments, symbols } = image;
  const named = (board.symbols ?? []).map((text) => parseSymbol(text, segments));
  const addressed = (board.calls ?? [])
    .map((call) => parseCall(call).name)
    .filter((name) => /^\d/.test(name))
    .map((name): ElfSymbol => ({
      ...symbolAt(segments, name, parseWord(name, 'A function’s address')),
      kind: 'function',
    }));
  const firmware = {
    ...image,
    segments: [...segments, ...(board.memory ?? []).map(parseRegion)],
    symbols: [...named, ...symbols, ...addressed],
  };
  return withStubs(firmware, (board.stubs ?? []).map(parseStub));
}

// Reads code without running it: where its instructions lie, and where each may lead.
import type { Range } from '../../common/range.ts';
import type { Firmware } from '../firmware/elf.ts';
import type { Machine } from '../machine.ts';

export interface Decoded {
  address: number;
  size: number;
  /** Where it may jump, if the instruction itself says. A call is no jump. */
  target: number | null;
  /** Whether the next instruction can follow it, at once or after a call. */
  goesOn: boolean;
  /** It does nothing, or only traps: what a compiler or a linker fills gaps with. */
  isFiller: boolean;
  isNop: boolean;
}

const NOP = 0xbf00;
const WIDE_NOP = 0xf3af_8000;

/** `mov r8, r8`, zeros, and lld's trap. */
const FILLERS = [NOP, WIDE_NOP, 0x46c0, 0x0000, 0xd4d4];

const signed = (value: number, bits: number): number => (value << (32 - bits)) >> (32 - bits);
const bit = (value: number, place: number): number => (value >>> place) & 1;

interface Jump {
  /** From the instruction's address plus 4. Null for a return, or a jump to a computed place. */
  offset: number | null;
  hasCondition: boolean;
}

function narrowJump(code: number): Jump | undefined {
  const isConditional = code >> 12 === 0b1101 && (code & 0x0e00) !== 0x0e00;
  const isCompareAndBranch = (code & 0xf500) === 0xb100;
  const isReturn = (code & 0xff00) === 0xbd00 || (code & 0xff87) === 0x4700;
  const writesCounter = (code & 0xfd87) === 0x4487;
  if (isConditional) return { offset: signed(code << 1, 9), hasCondition: true };
  if (isCompareAndBranch) return { offset: (bit(code, 9) << 6) | ((code >> 2) & 0x3e), hasCondition: true };
  if (code >> 11 === 0b11100) return { offset: signed(code << 1, 12), hasCondition: false };
  return isReturn || writesCounter ? { offset: null, hasCondition: false } : undefined;
}

function wideJump(first: number, second: number): Jump | undefined {
  const sign = bit(first, 10);
  const low = (second & 0x7ff) << 1;
  const isBranch = first >> 11 === 0b11110 && second >> 14 === 0b10;
  if (isBranch && bit(second, 12)) {
    const high = (sign << 2) | ((1 ^ bit(second, 13) ^ sign) << 1) | (1 ^ bit(second, 11) ^ sign);
    return { offset: signed((high << 22) | ((first & 0x3ff) << 12) | low, 25), hasCondition: false };
  }
  if (isBranch && (first & 0x0380) !== 0x0380) {
    const high = (sign << 2) | (bit(second, 11) << 1) | bit(second, 13);
    return { offset: signed((high << 18) | ((first & 0x3f) << 12) | low, 21), hasCondition: true };
  }
  const isTable = (first & 0xfff0) === 0xe8d0 && (second & 0xffe0) === 0xf000;
  const popsCounter = (first & 0xfe50) === 0xe810 && bit(second, 15) === 1;
  const loadsCounter = (first & 0xff70) === 0xf850 && second >> 12 === 15;
  return isTable || popsCounter || loadsCounter ? { offset: null, hasCondition: false } : undefined;
}

function halfwordAt(machine: Machine, address: number): number {
  if (!machine.isMapped(address, 2)) return 0;
  return new DataView(machine.read(address, 2).buffer).getUint16(0, true);
}

/** Within an IT block, every jump has a condition. */
export function decodeAt(machine: Machine, address: number, isInItBlock = false): Decoded {
  const first = halfwordAt(machine, address);
  const isWide = first >= 0xe800;
  const second = isWide ? halfwordAt(machine, address + 2) : 0;
  const jump = isWide ? wideJump(first, second) : narrowJump(first);
  const offset = jump?.offset ?? null;
  return {
    address,
    size: isWide ? 4 : 2,
    target: offset === null ? null : (address + 4 + offset) >>> 0,
    goesOn: !jump || jump.hasCondition || isInItBlock,
    isFiller: FILLERS.includes(isWide ? first * 2 ** 16 + second : first),
    isNop: first === NOP,
  };
}

/** How many instructions this one puts under a condition: 0 unless it is an IT. */
function lengthOfItBlock(code: number): number {
  const mask = code & 15;
  return code >> 8 === 0xbf && mask !== 0 ? 4 - Math.log2(mask & -mask) : 0;
}

/** The instructions of a function, in order, without its literal pools and jump tables. */
export function instructionsIn(machine: Machine, { dataInCode }: Firmware, { from, to }: Range): Decoded[] {
  const tables = dataInCode.filter((data) => data.from < to && data.to > from);
  const instructions: Decoded[] = [];
  let underCondition = 0;
  for (let address = from; address < to && machine.isMapped(address, 2);) {
    const table = tables.find((data) => address >= data.from && address < data.to);
    if (table) {
      address = table.to + (table.to % 2);
      continue;
    }
    const instruction = decodeAt(machine, address, underCondition > 0);
    instructions.push(instruction);
    underCondition = lengthOfItBlock(halfwordAt(machine, address)) || Math.max(0, underCondition - 1);
    address += instruction.size;
  }
  return instructions;
}

/** The bytes of the function that holds an address, if the firmware gives its size. */
export function extentAround({ symbols }: Firmware, address: number): Range | undefined {
  for (const { kind, value, size } of symbols) {
    const from = value - (value % 2);
    if (kind === 'function' && address >= from && address < from + size) return { from, to: from + size };
  }
  return undefined;
}

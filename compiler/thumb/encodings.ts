// Thumb's instructions as halfwords, by the Armv7-M Architecture Reference Manual. Registers are their numbers.
import { type Access, isShift, type Shift } from '../steps/steps.ts';
import { modifiedImmediate } from './immediates.ts';

export const SP = 13;
export const LR = 14;
const PC = 15;

/** A second operand: a constant, or a register that may be shifted. */
export type Operand = { immediate: number } | { register: number; shift?: { op: Shift; amount: number } };

const WIDE_OPCODES = {
  and: 0,
  tst: 0,
  bic: 1,
  orr: 2,
  mov: 2,
  orn: 3,
  mvn: 3,
  eor: 4,
  add: 8,
  cmn: 8,
  adc: 10,
  sbc: 11,
  sub: 13,
  cmp: 13,
  rsb: 14,
};
const SHIFT_TYPES = { lsl: 0, lsr: 1, asr: 2, ror: 3 };

export type Mnemonic = keyof typeof WIDE_OPCODES | Shift | 'mul';

export const isMnemonic = (name: string): name is Mnemonic =>
  Object.hasOwn(WIDE_OPCODES, name) || isShift(name) || name === 'mul';
export const isTest = (name: Mnemonic): boolean => name === 'cmp' || name === 'cmn' || name === 'tst';

/** Those of the form `op rdn, rm`. */
const NARROW_OPCODES: Partial<Record<Mnemonic, number>> = {
  and: 0,
  eor: 1,
  lsl: 2,
  lsr: 3,
  asr: 4,
  adc: 5,
  sbc: 6,
  ror: 7,
  tst: 8,
  cmp: 10,
  cmn: 11,
  orr: 12,
  mul: 13,
  bic: 14,
  mvn: 15,
};

/** `out = first op second`. A move, and a test, have their one register as both `out` and `first`. */
export interface Operation {
  name: Mnemonic;
  out: number;
  first: number;
  second: Operand;
  /** Left out where that does not matter. */
  setsFlags?: boolean;
}

const areLow = (...registers: number[]): boolean => registers.every((register) => register < 8);

function narrowWithImmediate({ name, out, first }: Operation, word: number): number | undefined {
  const isInPlace = out === first && word <= 0xff;
  const isSum = name === 'add' || name === 'sub';
  if (isSum && word <= 7) return (name === 'add' ? 0x1c00 : 0x1e00) | (word << 6) | (first << 3) | out;
  if (isSum && isInPlace) return (name === 'add' ? 0x3000 : 0x3800) | (out << 8) | word;
  if ((name === 'mov' || name === 'cmp') && isInPlace)
    return (name === 'mov' ? 0x2000 : 0x2800) | (out << 8) | word;
  if (name === 'rsb' && word === 0) return 0x4240 | (first << 3) | out;
  if (isShift(name) && name !== 'ror' && word > 0 && word < 32)
    return (SHIFT_TYPES[name] << 11) | (word << 6) | (first << 3) | out;
  return undefined;
}

function narrowWithRegister({ name, out, first, setsFlags }: Operation, second: number): number | undefined {
  const anyRegisters = ((out & 8) << 4) | (second << 3) | (out & 7);
  const isLow = areLow(out, first, second);
  if (name === 'mov' && !setsFlags) return 0x4600 | anyRegisters;
  if (name === 'cmp' && !isLow) return 0x4500 | anyRegisters;
  if (name === 'add' && out === first && !(setsFlags ?? isLow)) return 0x4400 | anyRegisters;
  if (!isLow || setsFlags === false) return undefined;
  if (name === 'mov') return (second << 3) | out;
  if (name === 'add' || name === 'sub')
    return (name === 'add' ? 0x1800 : 0x1a00) | (second << 6) | (first << 3) | out;
  const opcode = NARROW_OPCODES[name];
  return opcode !== undefined && out === first ? 0x4000 | (opcode << 6) | (second << 3) | out : undefined;
}

function narrow(operation: Operation): number | undefined {
  const { out, first, second, setsFlags } = operation;
  if ('register' in second) return second.shift ? undefined : narrowWithRegister(operation, second.register);
  return areLow(out, first) && setsFlags !== false
    ? narrowWithImmediate(operation, second.immediate >>> 0)
    : undefined;
}

/** Spreads 12 bits of a constant over the two halfwords. */
function withTwelveBits(high: number, out: number, bits: number): number[] {
  return [high | ((bits & 0x800) >> 1), ((bits & 0x700) << 4) | (out << 8) | (bits & 0xff)];
}

const amountBits = (amount: number): number => ((amount & 28) << 10) | ((amount & 3) << 6);

export const moveHalf = (half: 'low' | 'high', out: number, bits: number): number[] =>
  withTwelveBits((half === 'low' ? 0xf240 : 0xf2c0) | (bits >>> 12), out, bits & 0xfff);

function wide(operation: Operation): number[] | undefined {
  const { name, second, setsFlags } = operation;
  const flags = setsFlags ? 0x10 : 0;
  const out = isTest(name) ? PC : operation.out;
  const first = name === 'mov' || name === 'mvn' ? PC : operation.first;
  if (name === 'mul')
    return 'register' in second && !second.shift && !setsFlags
      ? multiply('mla', out, first, second.register, PC)
      : undefined;
  if (isShift(name)) {
    if ('register' in second)
      return second.shift
        ? undefined
        : [0xfa00 | (SHIFT_TYPES[name] << 5) | flags | first, 0xf000 | (out << 8) | second.register];
    return wide({
      ...operation,
      name: 'mov',
      second: { register: first, shift: { op: name, amount: second.immediate } },
    });
  }
  const head = (WIDE_OPCODES[name] << 5) | flags | first;
  if ('register' in second) {
    const { op = 'lsl', amount = 0 } = second.shift ?? {};
    if (second.shift && (amount < 1 || amount > 31)) return undefined;
    return [0xea00 | head, amountBits(amount) | (out << 8) | (SHIFT_TYPES[op] << 4) | second.register];
  }
  const word = second.immediate >>> 0;
  const bits = modifiedImmediate(word);
  if (bits !== undefined) return withTwelveBits(0xf000 | head, out, bits);
  if (setsFlags) return undefined;
  if (name === 'mov' && word <= 0xffff) return moveHalf('low', out, word);
  if ((name !== 'add' && name !== 'sub') || word > 0xfff) return undefined;
  return withTwelveBits((name === 'add' ? 0xf200 : 0xf2a0) | first, out, word);
}

/** The shortest instruction that does just this, if the core has one. */
export function encode(operation: Operation, hasThumb2: boolean): number[] | undefined {
  const exact = isTest(operation.name) ? { ...operation, setsFlags: true } : operation;
  const short = narrow(exact);
  if (short !== undefined) return [short];
  return hasThumb2 ? wide(exact) : undefined;
}

export function multiply(name: 'mla' | 'mls', out: number, a: number, b: number, addend: number): number[] {
  return [0xfb00 | a, (addend << 12) | (out << 8) | (name === 'mls' ? 0x10 : 0) | b];
}

const LONG_MULTIPLIES = { smull: 0xfb80, umull: 0xfba0, smlal: 0xfbc0, umlal: 0xfbe0, umaal: 0xfbe0 };

export function multiplyLong(
  name: keyof typeof LONG_MULTIPLIES,
  low: number,
  high: number,
  a: number,
  b: number,
): number[] {
  return [LONG_MULTIPLIES[name] | a, (low << 12) | (high << 8) | (name === 'umaal' ? 0x60 : 0) | b];
}

export function divide(name: 'sdiv' | 'udiv', out: number, a: number, b: number): number[] {
  return [(name === 'sdiv' ? 0xfb90 : 0xfbb0) | a, 0xf0f0 | (out << 8) | b];
}

export function extractField(out: number, source: number, from: number, width: number): number[] {
  return [0xf3c0 | source, amountBits(from) | (out << 8) | (width - 1)];
}

const EXTENSIONS = {
  sxth: [0xb200, 0xfa0f],
  sxtb: [0xb240, 0xfa4f],
  uxth: [0xb280, 0xfa1f],
  uxtb: [0xb2c0, 0xfa5f],
} as const;

export function extend(name: keyof typeof EXTENSIONS, out: number, source: number): number[] {
  const [short, long] = EXTENSIONS[name];
  return areLow(out, source) ? [short | (source << 3) | out] : [long, 0xf080 | (out << 8) | source];
}

export function rearrange(name: 'rev' | 'rbit' | 'clz', out: number, source: number): number[] {
  if (name === 'rev' && areLow(out, source)) return [0xba00 | (source << 3) | out];
  return [
    (name === 'clz' ? 0xfab0 : 0xfa90) | source,
    (name === 'rbit' ? 0xf0a0 : 0xf080) | (out << 8) | source,
  ];
}

export interface Transfer extends Access {
  isLoad: boolean;
  register: number;
  base: number;
  /** A constant is signed. */
  offset: Operand;
}

function narrowTransfer({ isLoad, isSigned, size, register, base, offset }: Transfer): number | undefined {
  const load = isLoad ? 0x800 : 0;
  if ('register' in offset) {
    if (offset.shift || !areLow(register, base, offset.register)) return undefined;
    const opcode = isSigned
      ? { 1: 0x5600, 2: 0x5e00, 4: 0x5800 }[size]
      : { 1: 0x5400, 2: 0x5200, 4: 0x5000 }[size] | load;
    return opcode | (offset.register << 6) | (base << 3) | register;
  }
  const count = offset.immediate / size;
  if (isSigned || !areLow(register) || count < 0 || !Number.isInteger(count)) return undefined;
  if (base === SP && size === 4 && count < 256) return 0x9000 | load | (register << 8) | count;
  return areLow(base) && count < 32
    ? { 1: 0x7000, 2: 0x8000, 4: 0x6000 }[size] | load | (count << 6) | (base << 3) | register
    : undefined;
}

/** A load or a store, if the core has one that reaches. */
export function encodeTransfer(transfer: Transfer, hasThumb2: boolean): number[] | undefined {
  const { isLoad, isSigned, size, register, base, offset } = transfer;
  const short = narrowTransfer(transfer);
  if (short !== undefined) return [short];
  if (!hasThumb2) return undefined;
  const head = 0xf800 | (isSigned ? 0x100 : 0) | (Math.log2(size) << 5) | (isLoad ? 0x10 : 0) | base;
  if ('register' in offset)
    return [head, (register << 12) | ((offset.shift?.amount ?? 0) << 4) | offset.register];
  if (offset.immediate < -255 || offset.immediate > 4095) return undefined;
  return offset.immediate < 0
    ? [head, (register << 12) | 0xc00 | -offset.immediate]
    : [head | 0x80, (register << 12) | offset.immediate];
}

/** Where `push` has the link register, `pop` has the program counter, and so returns. */
export function stack(name: 'push' | 'pop', registers: number[]): number[] {
  const mask = registers.reduce((bits, register) => bits | (1 << register), 0);
  const hasLink = registers.includes(LR);
  if ((mask & 0x1f00) === 0)
    return [(name === 'push' ? 0xb400 : 0xbc00) | (hasLink ? 0x100 : 0) | (mask & 0xff)];
  return name === 'push' ? [0xe92d, mask] : [0xe8bd, (mask & 0x1fff) | (hasLink ? 1 << PC : 0)];
}

export const addToStackPointer = (bytes: number): number[] => [
  (bytes < 0 ? 0xb080 : 0xb000) | (Math.abs(bytes) / 4),
];
export const stackAddress = (out: number, bytes: number): number[] => [0xa800 | (out << 8) | (bytes / 4)];
export const loadLiteral = (out: number, bytes: number): number[] => [0x4800 | (out << 8) | (bytes / 4)];
export const callRegister = (register: number): number[] => [0x4780 | (register << 3)];
export const RETURN = [0x4770];
export const UNDEFINED = [0xdefe];
export const NOP = 0xbf00;

/** The next instruction runs only under the condition; and with `hasElse`, the one after it only otherwise. */
export function ifThen(condition: number, hasElse: boolean): number[] {
  return [0xbf00 | (condition << 4) | (hasElse ? ((~condition & 1) << 3) | 4 : 8)];
}

const reaches = (distance: number, bits: number): boolean => distance >= -(2 ** bits) && distance < 2 ** bits;

/** A branch's distance counts from four bytes after its start. */
export function shortBranch(distance: number, condition?: number): number[] | undefined {
  if (!reaches(distance, condition === undefined ? 11 : 8)) return undefined;
  return [
    condition === undefined
      ? 0xe000 | ((distance >> 1) & 0x7ff)
      : 0xd000 | (condition << 8) | ((distance >> 1) & 0xff),
  ];
}

/** For up to a mebibyte, which is all of the flash. */
export function longBranch(distance: number, kind: number | 'always' | 'link'): number[] {
  const head = 0xf000 | (distance < 0 ? 0x400 : 0);
  const low = (distance >> 1) & 0x7ff;
  if (typeof kind !== 'number')
    return [head | ((distance >> 12) & 0x3ff), (kind === 'link' ? 0xf800 : 0xb800) | low];
  const middle = (((distance >> 18) & 1) << 13) | (((distance >> 19) & 1) << 11);
  return [head | (kind << 6) | ((distance >> 12) & 0x3f), 0x8000 | middle | low];
}

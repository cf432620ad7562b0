import { UserError } from './errors.ts';

const UNITS: Partial<Record<string, number>> = { k: 2 ** 10, m: 2 ** 20 };

/** An address, a value or a size: 42, 0x2000_0000 or 64K. */
export function parseWord(text: string, what: string): number {
  const [, digits, unit = ''] =
    /^(\d+|0x[\da-f]+)\s*(?:([km])i?b?)?$/.exec(text.replaceAll('_', '').trim().toLowerCase()) ?? [];
  const value = Number(digits) * (UNITS[unit] ?? 1);
  if (value < 2 ** 32) return value;
  throw new UserError(
    `${what} must be a number of up to 32 bits, like 0x20000000 or 64K, and "${text}" is not.`,
  );
}

/** A whole number as a function takes or returns it: one word, or two with the low one first. */
export interface Integer {
  value: bigint;
  /** It does not fit in 32 bits, or is written with C's suffix `LL` or `ULL`. */
  isWide: boolean;
}

/** As `parseWord`, but of up to 64 bits, with a sign and C's suffixes: -1, 5ULL or 0x1_0000_0000. */
export function parseInteger(text: string, what: string): Integer {
  const plain = text.replaceAll('_', '').trim().toLowerCase();
  const [, sign, digits, unit = '', suffix = ''] =
    /^(-?)(\d{1,64}|0x[\da-f]{1,64})\s*(?:([km])i?b?|(u?l{0,2}|l{1,2}u))$/.exec(plain) ?? [];
  if (digits === undefined)
    throw new UserError(`${what} must be a number, like 1, -1 or 0xc0, and "${text}" is not.`);
  const size = BigInt(digits) * BigInt(UNITS[unit] ?? 1);
  const value = sign ? -size : size;
  if (!fitsIn(64, value)) throw new UserError(`${what} does not fit in 64 bits.`);
  return { value, isWide: suffix.includes('ll') || !fitsIn(32, value) };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** With a sign or without. */
export function fitsIn(bits: number, value: bigint): boolean {
  return BigInt.asIntN(bits, value) === value || BigInt.asUintN(bits, value) === value;
}

export function wordsOf({ value, isWide }: Integer): number[] {
  const words = isWide ? [value, value >> 32n] : [value];
  return words.map((word) => Number(BigInt.asUintN(32, word)));
}

/** The number, without a sign, that these words make with the low one first. */
export function fromWords(words: number[]): bigint {
  return words.reduceRight((value, word) => (value << 32n) | BigInt(word), 0n);
}

/** The number, without a sign, that a few bytes make with the low one first. */
export const littleEndian = (bytes: Uint8Array): number =>
  bytes.reduceRight((value, byte) => value * 256 + byte, 0);

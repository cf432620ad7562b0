// What steps give for constant inputs.
import type { Comparison, Condition, Op } from '../steps/steps.ts';

const amountOf = (word: number): number => Math.min(word & 0xff, 32);

/** The result may be negative, or longer than a word. */
export const OPERATIONS: Partial<Record<Op, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: Math.imul,
  and: (a, b) => a & b,
  orr: (a, b) => a | b,
  eor: (a, b) => a ^ b,
  lsl: (a, b) => (amountOf(b) < 32 ? a << b : 0),
  lsr: (a, b) => (amountOf(b) < 32 ? a >>> b : 0),
  asr: (a, b) => a >> Math.min(amountOf(b), 31),
  ror: (a, b) => (a >>> b) | (a << -b),
  sxtb: (a) => (a << 24) >> 24,
  sxth: (a) => (a << 16) >> 16,
};

const TESTS: Partial<Record<Condition, (a: number, b: number) => boolean>> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lo: (a, b) => a < b,
  ls: (a, b) => a <= b,
  hi: (a, b) => a > b,
  hs: (a, b) => a >= b,
  lt: (a, b) => (a | 0) < (b | 0),
  le: (a, b) => (a | 0) <= (b | 0),
  gt: (a, b) => (a | 0) > (b | 0),
  ge: (a, b) => (a | 0) >= (b | 0),
};

/** Undefined if that is not known. */
export function holds({ condition, by }: Comparison, a?: number, b?: number): boolean | undefined {
  return by === 'cmp' && a !== undefined && b !== undefined ? TESTS[condition]?.(a, b) : undefined;
}

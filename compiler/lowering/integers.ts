// Arithmetic on integers of any width. None of it branches, unless a `select` or a `set` later does.
import { itemAt, upTo } from '../../common/arrays.ts';
import { unsupported } from '../ir/unsupported.ts';
import { ALL_ONES, type Condition, constant, lowBits, numberIn, type Value, ZERO } from '../steps/steps.ts';
import type { Builder } from './builder.ts';

/** Its words start with the lowest. The bits above `bits` are 0, and ../optimising drops the masks that this does not need. */
export interface Integer {
  bits: number;
  words: Value[];
  /** Of one that was extended with its sign from one word: that word. */
  signedWord?: Value;
}

export const wordCount = (bits: number): number => Math.ceil(bits / 32);
const topBitCount = (bits: number): number => bits - 32 * (wordCount(bits) - 1);

export const wordOf = ({ words }: Integer, index = 0): Value => itemAt(words, index);
export const fromWord = (word: Value, bits = 32): Integer => ({ bits, words: [word] });

export function fromNumber(bits: number, value: bigint | number): Integer {
  const whole = BigInt.asUintN(bits, BigInt(value));
  const words = upTo(wordCount(bits)).map((index) => Number(BigInt.asUintN(32, whole >> BigInt(32 * index))));
  return { bits, words: words.map(constant) };
}

/** Unsigned, if it is a constant. */
export function knownValue({ words }: Integer): bigint | undefined {
  const numbers = words.flatMap((word) => numberIn(word) ?? []);
  if (numbers.length < words.length) return undefined;
  return numbers.reduceRight((high, low) => (high << 32n) | BigInt(low), 0n);
}

/** The low bits of these words. */
export function truncated(builder: Builder, bits: number, words: Value[]): Integer {
  const last = wordCount(bits) - 1;
  if (bits % 32 === 0) return { bits, words: words.slice(0, last + 1) };
  const top = builder.op('and', itemAt(words, last), lowBits(topBitCount(bits)));
  return { bits, words: [...words.slice(0, last), top] };
}

/** Its words, with the sign copied through the last. */
export function signedWords(builder: Builder, { bits, words }: Integer): Value[] {
  const top = itemAt(words, words.length - 1);
  const count = topBitCount(bits);
  if (count === 32) return words;
  if (count === 1) return words.with(-1, builder.op('sub', 0, top));
  if (count === 8 || count === 16) return words.with(-1, builder.op(count === 8 ? 'sxtb' : 'sxth', top));
  return words.with(-1, builder.op('asr', builder.op('lsl', top, 32 - count), 32 - count));
}

export function resize(builder: Builder, x: Integer, bits: number, isSigned = false): Integer {
  if (bits <= x.bits) return bits === x.bits ? x : truncated(builder, bits, x.words);
  const words = isSigned ? signedWords(builder, x) : x.words;
  const filler = isSigned ? builder.op('asr', itemAt(words, words.length - 1), 31) : ZERO;
  const extended = upTo(wordCount(bits)).map((index) => words[index] ?? filler);
  if (!isSigned) return { bits, words: extended };
  return { ...truncated(builder, bits, extended), signedWord: words.length === 1 ? words[0] : undefined };
}

export function logic(builder: Builder, op: 'and' | 'orr' | 'eor', a: Integer, b: Integer): Integer {
  return { bits: a.bits, words: a.words.map((word, index) => builder.op(op, word, wordOf(b, index))) };
}

export const invert = (builder: Builder, x: Integer): Integer =>
  logic(builder, 'eor', x, fromNumber(x.bits, -1));

export function choose(builder: Builder, truth: Value, a: Integer, b: Integer): Integer {
  return { bits: a.bits, words: a.words.map((word, index) => builder.select(truth, word, wordOf(b, index))) };
}

/** Beyond two words, each carry goes through a register. */
function rippleSum(builder: Builder, a: Integer, b: Integer, carryIn: number): Integer {
  let carry = constant(carryIn);
  const words = a.words.map((word, index) => {
    const [low, high] = builder.pair('add64', word, wordOf(b, index), 0, 0);
    const [sum, carryOut] = builder.pair('add64', low, carry, high, 0);
    carry = carryOut;
    return sum;
  });
  return truncated(builder, a.bits, words);
}

export function sum(builder: Builder, op: 'add' | 'sub', a: Integer, b: Integer): Integer {
  if (a.bits <= 32) return truncated(builder, a.bits, [builder.op(op, wordOf(a), wordOf(b))]);
  if (a.bits > 64)
    return op === 'add' ? rippleSum(builder, a, b, 0) : rippleSum(builder, a, invert(builder, b), 1);
  const words = builder.pair(`${op}64`, wordOf(a), wordOf(b), wordOf(a, 1), wordOf(b, 1));
  return truncated(builder, a.bits, words);
}

/** The word that it is the signed extension of, if that is known. */
function asSignedWord(x: Integer): Value | undefined {
  const value = knownValue(x);
  const fits = value !== undefined && BigInt.asIntN(x.bits, value) === BigInt.asIntN(32, value);
  return fits ? wordOf(x) : x.signedWord;
}

function productOfPairs(builder: Builder, a: Integer, b: Integer): Value[] {
  if (!builder.hasThumb2) return builder.call('__aeabi_lmul', [...a.words, ...b.words], 2);
  const signedA = asSignedWord(a);
  const signedB = asSignedWord(b);
  if (signedA && signedB && (a.signedWord ?? b.signedWord)) return builder.pair('smull', signedA, signedB);
  const [low, high] = builder.pair('umull', wordOf(a), wordOf(b));
  const partial = builder.op('add', high, builder.op('mul', wordOf(a), wordOf(b, 1)));
  return [low, builder.op('add', partial, builder.op('mul', wordOf(a, 1), wordOf(b)))];
}

export function product(builder: Builder, a: Integer, b: Integer): Integer {
  if (a.bits <= 32) return truncated(builder, a.bits, [builder.op('mul', wordOf(a), wordOf(b))]);
  if (a.bits <= 64) return truncated(builder, a.bits, productOfPairs(builder, a, b));
  const wide = (word: Value): Integer => ({ bits: 64, words: [word, ZERO] });
  const words = a.words.map(() => ZERO);
  for (const [row, factor] of a.words.entries()) {
    let carry = ZERO;
    for (let column = row; column < words.length; column++) {
      const term = product(builder, wide(factor), wide(wordOf(b, column - row)));
      const total = sum(builder, 'add', sum(builder, 'add', term, wide(itemAt(words, column))), wide(carry));
      words[column] = wordOf(total);
      carry = wordOf(total, 1);
    }
  }
  return truncated(builder, a.bits, words);
}

type Direction = 'lsl' | 'lsr' | 'asr';

export function shiftBy(builder: Builder, op: Direction, x: Integer, amount: number): Integer {
  const skipped = Math.floor(amount / 32);
  const rest = amount % 32;
  const source = op === 'asr' ? signedWords(builder, x) : x.words;
  const last = source.length - 1;
  const joined = (low: Value, high: Value, right: number): Value =>
    builder.op('orr', builder.op('lsr', low, right), builder.op('lsl', high, 32 - right));
  const words = source.map((_, index) => {
    if (op === 'lsl')
      return joined(source[index - skipped - 1] ?? ZERO, source[index - skipped] ?? ZERO, 32 - rest);
    const from = index + skipped;
    if (from < last) return joined(itemAt(source, from), itemAt(source, from + 1), rest);
    return builder.op(op, itemAt(source, last), from === last ? rest : 32);
  });
  return truncated(builder, x.bits, words);
}

/** The amounts that come out negative have 32 or more in their low byte, and so add nothing. */
function shiftPair(builder: Builder, op: 'lsl' | 'lsr', words: Value[], amount: Value): Value[] {
  const leaving = itemAt(words, op === 'lsl' ? 0 : 1);
  const entered = itemAt(words, op === 'lsl' ? 1 : 0);
  const near = builder.op(op === 'lsl' ? 'lsr' : 'lsl', leaving, builder.op('sub', 32, amount));
  const far = builder.op(op, leaving, builder.op('sub', amount, 32));
  const joined = builder.op('orr', builder.op('orr', builder.op(op, entered, amount), near), far);
  const alone = builder.op(op, leaving, amount);
  return op === 'lsl' ? [alone, joined] : [joined, alone];
}

export function shift(builder: Builder, op: Direction, x: Integer, by: Integer): Integer {
  const amount = wordOf(by);
  const known = numberIn(amount);
  if (known !== undefined) return shiftBy(builder, op, x, Math.min(known, x.bits));
  if (x.bits > 64) throw unsupported('shifting more than 64 bits by a variable');
  const source = op === 'asr' ? signedWords(builder, x) : x.words;
  if (x.bits <= 32) return truncated(builder, x.bits, [builder.op(op, itemAt(source, 0), amount)]);
  if (op !== 'asr') return truncated(builder, x.bits, shiftPair(builder, op, source, amount));
  const sign = builder.op('asr', itemAt(source, 1), 31);
  const flip = (words: Value[]): Value[] => words.map((word) => builder.op('eor', word, sign));
  return truncated(builder, x.bits, flip(shiftPair(builder, 'lsr', flip(source), amount)));
}

const SWAPPED: Partial<Record<Condition, Condition>> = { hi: 'lo', ls: 'hs', gt: 'lt', le: 'ge' };

/** 1 or 0. */
export function compare(builder: Builder, condition: Condition, a: Integer, b: Integer): Value {
  const isSigned = ['lt', 'le', 'gt', 'ge'].includes(condition);
  const left = isSigned ? signedWords(builder, a) : a.words;
  const right = isSigned ? signedWords(builder, b) : b.words;
  if (a.bits <= 32) return builder.set({ condition, by: 'cmp' }, ...left, ...right);
  if (condition === 'eq' || condition === 'ne') {
    const differences = logic(builder, 'eor', a, b).words.reduce((all, word) => builder.op('orr', all, word));
    return builder.set({ condition, by: 'cmp' }, differences, 0);
  }
  const swapped = SWAPPED[condition];
  if (swapped) return compare(builder, swapped, b, a);
  if (a.bits <= 64)
    return builder.set(
      { condition, by: 'wide' },
      ...left.flatMap((word, index) => [word, itemAt(right, index)]),
    );
  const widen = (x: Integer): Integer => resize(builder, x, a.bits + 1, isSigned);
  const isLess = wordOf(shiftBy(builder, 'lsr', sum(builder, 'sub', widen(a), widen(b)), a.bits));
  return condition === 'lo' || condition === 'lt' ? isLess : builder.op('eor', isLess, 1);
}

export const notWord = (builder: Builder, word: Value): Value => builder.op('eor', word, ALL_ONES);

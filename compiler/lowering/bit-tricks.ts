// Counting, reversing and rotating bits, without a branch on any core up to 32 bits.
import { constant, type Value, ZERO } from '../steps/steps.ts';
import type { Builder } from './builder.ts';
import { divide } from './division.ts';
import {
  fromNumber,
  fromWord,
  type Integer,
  invert,
  knownValue,
  logic,
  notWord,
  resize,
  shift,
  shiftBy,
  sum,
  wordOf,
} from './integers.ts';

function onesInWord(builder: Builder, word: Value): Value {
  const field = (value: Value, from: number, mask: number): Value =>
    builder.op('and', builder.op('lsr', value, from), mask);
  const pairs = builder.op('sub', word, field(word, 1, 0x5555_5555));
  const nibbles = builder.op('add', field(pairs, 0, 0x3333_3333), field(pairs, 2, 0x3333_3333));
  const bytes = field(builder.op('add', nibbles, builder.op('lsr', nibbles, 4)), 0, 0x0f0f_0f0f);
  return builder.op('lsr', builder.op('mul', bytes, 0x0101_0101), 24);
}

export function countOnes(builder: Builder, x: Integer): Integer {
  const count = x.words.reduce((total, word) => builder.op('add', total, onesInWord(builder, word)), ZERO);
  return resize(builder, fromWord(count), x.bits);
}

function leadingZerosInWord(builder: Builder, word: Value): Value {
  if (builder.hasThumb2) return builder.op('clz', word);
  const smeared = [1, 2, 4, 8, 16].reduce(
    (value, by) => builder.op('orr', value, builder.op('lsr', value, by)),
    word,
  );
  return onesInWord(builder, notWord(builder, smeared));
}

export function countLeadingZeros(builder: Builder, x: Integer): Integer {
  const count = x.words
    .slice(1)
    .reduce(
      (below, word) =>
        builder.select(word, leadingZerosInWord(builder, word), builder.op('add', below, constant(32))),
      leadingZerosInWord(builder, wordOf(x)),
    );
  return resize(builder, fromWord(builder.op('sub', count, 32 * x.words.length - x.bits)), x.bits);
}

export function countTrailingZeros(builder: Builder, x: Integer): Integer {
  if (builder.hasThumb2) return countLeadingZeros(builder, reverse(builder, x, 'bits'));
  return countOnes(
    builder,
    logic(builder, 'and', invert(builder, x), sum(builder, 'sub', x, fromNumber(x.bits, 1))),
  );
}

function reverseBitsOfWord(builder: Builder, word: Value): Value {
  if (builder.hasThumb2) return builder.op('rbit', word);
  return [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f].reduce<Value>(
    (value, mask, level) => {
      const down = builder.op('and', builder.op('lsr', value, 2 ** level), mask);
      return builder.op('orr', down, builder.op('lsl', builder.op('and', value, mask), 2 ** level));
    },
    builder.op('rev', word),
  );
}

export function reverse(builder: Builder, x: Integer, unit: 'bits' | 'bytes'): Integer {
  const words = x.words.map((word) =>
    unit === 'bits' ? reverseBitsOfWord(builder, word) : builder.op('rev', word),
  );
  const bits = 32 * words.length;
  return resize(builder, shiftBy(builder, 'lsr', { bits, words: words.reverse() }, bits - x.bits), x.bits);
}

/** Shifts `high` and `low` as one, and gives the half that it shifts towards. With the two alike, that is a rotation. */
export function funnelShift(
  builder: Builder,
  op: 'lsl' | 'lsr',
  high: Integer,
  low: Integer,
  by: Integer,
): Integer {
  const { bits } = high;
  if (bits === 32 && wordOf(high) === wordOf(low))
    return fromWord(
      builder.op('ror', wordOf(high), op === 'lsr' ? wordOf(by) : builder.op('sub', 32, wordOf(by))),
    );
  const kept = op === 'lsl' ? high : low;
  const other = op === 'lsl' ? low : high;
  const opposite = op === 'lsl' ? 'lsr' : 'lsl';
  const known = knownValue(by);
  if (known !== undefined) {
    const amount = Number(known % BigInt(bits));
    return logic(
      builder,
      'orr',
      shiftBy(builder, op, kept, amount),
      shiftBy(builder, opposite, other, bits - amount),
    );
  }
  const isPowerOfTwo = Number.isInteger(Math.log2(bits));
  const last = fromNumber(bits, bits - 1);
  const amount = isPowerOfTwo
    ? logic(builder, 'and', by, last)
    : divide(builder, by, fromNumber(bits, bits), false, 'remainder');
  const entering = shift(
    builder,
    opposite,
    shiftBy(builder, opposite, other, 1),
    sum(builder, 'sub', last, amount),
  );
  return logic(builder, 'orr', shift(builder, op, kept, amount), entering);
}

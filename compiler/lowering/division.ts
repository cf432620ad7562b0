// Division. As in other compilers, a constant divisor becomes a multiplication where the core allows that,
// so that the time of such a division does not depend on its operand. The method is Granlund and Montgomery's.
import { itemAt } from '../../common/arrays.ts';
import { unsupported } from '../ir/unsupported.ts';
import type { Value } from '../steps/steps.ts';
import type { Builder } from './builder.ts';
import {
  fromNumber,
  fromWord,
  type Integer,
  knownValue,
  product,
  resize,
  shiftBy,
  signedWords,
  sum,
  truncated,
  wordOf,
} from './integers.ts';

/** For any x of so many bits, x / divisor is x * factor >> shift. */
function reciprocal(divisor: bigint, bits: number, leastShift: number): { factor: number; shift: number } {
  for (let shift = leastShift; ; shift++) {
    const scale = 1n << BigInt(shift);
    const factor = scale / divisor + 1n;
    if ((factor * divisor - scale) << BigInt(bits) < scale) return { factor: Number(factor), shift };
  }
}

function unsignedQuotient(builder: Builder, x: Integer, divisor: bigint): Value | undefined {
  const word = wordOf(x);
  const small = reciprocal(divisor, x.bits, 0);
  if (small.factor <= 2 ** (32 - x.bits))
    return builder.op('lsr', builder.op('mul', word, small.factor), small.shift);
  if (!builder.hasThumb2) return undefined;
  const { factor, shift } = reciprocal(divisor, x.bits, 32);
  const [, high] = builder.pair('umull', word, factor);
  if (factor < 2 ** 32) return builder.op('lsr', high, shift - 32);
  // The factor has 33 bits. This adds x for the top one, without overflow.
  const half = builder.op('add', builder.op('lsr', builder.op('sub', word, high), 1), high);
  return builder.op('lsr', half, shift - 33);
}

function signedQuotient(builder: Builder, x: Integer, divisor: bigint): Value | undefined {
  if (!builder.hasThumb2) return undefined;
  const word = itemAt(signedWords(builder, x), 0);
  const { factor, shift } = reciprocal(divisor, 31, 32);
  const [, high] = builder.pair('smull', word, factor);
  const scaled = factor < 2 ** 31 ? high : builder.op('add', high, word);
  return builder.op('add', builder.op('asr', scaled, shift - 32), builder.op('lsr', word, 31));
}

function quotientByPositive(
  builder: Builder,
  x: Integer,
  divisor: bigint,
  isSigned: boolean,
): Integer | undefined {
  const power = divisor.toString(2).length - 1;
  if (divisor === 1n << BigInt(power)) {
    if (!isSigned) return shiftBy(builder, 'lsr', x, power);
    const bias = shiftBy(builder, 'lsr', shiftBy(builder, 'asr', x, x.bits - 1), x.bits - power);
    return shiftBy(builder, 'asr', sum(builder, 'add', x, bias), power);
  }
  if (x.bits > 32) return undefined;
  const word = (isSigned ? signedQuotient : unsignedQuotient)(builder, x, divisor);
  return word && truncated(builder, x.bits, [word]);
}

function quotientByConstant(
  builder: Builder,
  x: Integer,
  by: Integer,
  isSigned: boolean,
): Integer | undefined {
  const known = knownValue(by);
  if (!known) return undefined;
  const divisor = isSigned ? BigInt.asIntN(x.bits, known) : known;
  if (divisor > 0n) return quotientByPositive(builder, x, divisor, isSigned);
  const opposite = quotientByPositive(builder, x, -divisor, isSigned);
  return opposite && sum(builder, 'sub', fromNumber(x.bits, 0), opposite);
}

export function divide(
  builder: Builder,
  x: Integer,
  by: Integer,
  isSigned: boolean,
  wanted: 'quotient' | 'remainder',
): Integer {
  const fromQuotient = (quotient: Integer): Integer =>
    wanted === 'quotient' ? quotient : sum(builder, 'sub', x, product(builder, quotient, by));
  const quick = quotientByConstant(builder, x, by, isSigned);
  if (quick) return fromQuotient(quick);
  if (x.bits > 64) throw unsupported('dividing more than 64 bits');

  const size = x.words.length;
  const words = [x, by].flatMap((each) => resize(builder, each, 32 * size, isSigned).words);
  if (size === 1 && builder.hasThumb2)
    return fromQuotient(resize(builder, fromWord(builder.op(isSigned ? 'sdiv' : 'udiv', ...words)), x.bits));
  const results = builder.call(
    `__aeabi_${isSigned ? '' : 'u'}${size === 1 ? 'i' : 'l'}divmod`,
    words,
    2 * size,
  );
  return truncated(builder, x.bits, results.slice(wanted === 'quotient' ? 0 : size));
}

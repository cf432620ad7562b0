// The calls of `llvm.*`, which Clang makes for built-in functions and for idioms that it recognises.
import { itemAt } from '../../common/arrays.ts';
import type { Instruction } from '../ir/syntax.ts';
import { unsupported, type Unsupported } from '../ir/unsupported.ts';
import type { Condition, Value } from '../steps/steps.ts';
import { countLeadingZeros, countOnes, countTrailingZeros, funnelShift, reverse } from './bit-tricks.ts';
import type { Builder } from './builder.ts';
import {
  choose,
  compare,
  fromNumber,
  fromWord,
  type Integer,
  knownValue,
  logic,
  product,
  resize,
  shiftBy,
  sum,
  wordOf,
} from './integers.ts';
import { copy, fill, type Pointer } from './memory.ts';
import { leavesOf } from './values.ts';

export const noVariableLengths = (): Unsupported =>
  unsupported('arrays of variable length', 'give the array a constant size');

const EXTREMES: Partial<Record<string, Condition>> = { smin: 'lt', smax: 'gt', umin: 'lo', umax: 'hi' };

/** The result that wraps around, and whether it did. `name` is such as `sadd` or `umul`. */
function withOverflow(builder: Builder, name: string, a: Integer, b: Integer): [Integer, Value] {
  const op = name.slice(1);
  const isSum = op === 'add' || op === 'sub';
  const widen = (x: Integer): Integer =>
    resize(builder, x, isSum ? a.bits + 1 : 2 * a.bits, name.startsWith('s'));
  const exact = isSum ? sum(builder, op, widen(a), widen(b)) : product(builder, widen(a), widen(b));
  const wrapped = resize(builder, exact, a.bits);
  return [wrapped, compare(builder, 'ne', exact, widen(wrapped))];
}

function saturated(builder: Builder, name: string, a: Integer, b: Integer): Integer {
  const [wrapped, hasOverflowed] = withOverflow(builder, name, a, b);
  const { bits } = a;
  if (name.startsWith('u'))
    return choose(builder, hasOverflowed, fromNumber(bits, name === 'uadd' ? -1 : 0), wrapped);
  const least = fromNumber(bits, 1n << BigInt(bits - 1));
  return choose(
    builder,
    hasOverflowed,
    logic(builder, 'eor', shiftBy(builder, 'asr', wrapped, bits - 1), least),
    wrapped,
  );
}

/** `fullName` is such as `llvm.fshl.i32`. */
export function lowerIntrinsic(
  builder: Builder,
  fullName: string,
  { operands, type }: Instruction,
  args: Integer[],
): Integer[] {
  const [, name = '', variant] = fullName.split('.');
  const argument = (index: number): Integer => itemAt(args, index);
  const pointer = (index: number): Pointer => ({
    address: wordOf(argument(index)),
    alignment: itemAt(operands, index).attributes?.alignment ?? 1,
    isVolatile: knownValue(argument(3)) === 1n,
  });

  if (variant === 'sat' && /^[su](add|sub)$/.test(name))
    return [saturated(builder, name, argument(0), argument(1))];
  if (variant === 'with') {
    const [wrapped, hasOverflowed] = withOverflow(builder, name, argument(0), argument(1));
    return [wrapped, fromWord(hasOverflowed, 1)];
  }
  const extreme = EXTREMES[name];
  if (extreme)
    return [choose(builder, compare(builder, extreme, argument(0), argument(1)), argument(0), argument(1))];

  switch (name) {
    case 'memcpy':
      copy(builder, pointer(0), pointer(1), wordOf(argument(2)));
      return [];
    case 'memmove':
      builder.call(
        '__aeabi_memmove',
        args.slice(0, 3).map((each) => wordOf(each)),
        0,
      );
      return [];
    case 'memset':
      fill(builder, pointer(0), wordOf(argument(1)), wordOf(argument(2)));
      return [];
    case 'fshl':
    case 'fshr':
      return [funnelShift(builder, name === 'fshl' ? 'lsl' : 'lsr', argument(0), argument(1), argument(2))];
    case 'bswap':
      return [reverse(builder, argument(0), 'bytes')];
    case 'bitreverse':
      return [reverse(builder, argument(0), 'bits')];
    case 'ctpop':
      return [countOnes(builder, argument(0))];
    case 'ctlz':
      return [countLeadingZeros(builder, argument(0))];
    case 'cttz':
      return [countTrailingZeros(builder, argument(0))];
    case 'abs': {
      const sign = shiftBy(builder, 'asr', argument(0), argument(0).bits - 1);
      return [sum(builder, 'sub', logic(builder, 'eor', argument(0), sign), sign)];
    }
    case 'scmp':
    case 'ucmp': {
      const isAbove = (a: Integer, b: Integer): Value =>
        compare(builder, name === 'scmp' ? 'gt' : 'hi', a, b);
      const order = builder.op('sub', isAbove(argument(0), argument(1)), isAbove(argument(1), argument(0)));
      return leavesOf(type).map(({ bits }) => resize(builder, fromWord(order), bits, true));
    }
    case 'ptrmask':
      return [logic(builder, 'and', argument(0), argument(1))];
    case 'expect':
      return [argument(0)];
    // Without optimisation, nothing is known to be constant, or to have a size.
    case 'is':
      if (variant === 'constant') return [fromNumber(1, 0)];
      break;
    case 'objectsize':
      return [fromNumber(32, knownValue(argument(1)) === 1n ? 0 : -1)];
    case 'trap':
    case 'debugtrap':
      builder.emit({ op: 'trap', outs: [], ins: [] });
      return [];
    case 'stacksave':
      throw noVariableLengths();
  }
  throw unsupported(name.startsWith('va_') ? 'variable arguments' : `the built-in ${fullName}`);
}

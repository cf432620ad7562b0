// Simpler equals of steps. LLVM has done the real optimising: these only clear up after the split into words.
// None of them regroups an XOR, which could take a mask off a secret.
import { itemAt } from '../../common/arrays.ts';
import {
  ALL_ONES,
  type Comparison,
  comparisonOf,
  type Condition,
  constant,
  isShift,
  numberIn,
  type Op,
  type Step,
  type Value,
  ZERO,
} from '../steps/steps.ts';
import type { Bits } from './bits.ts';
import { holds, OPERATIONS } from './evaluate.ts';

export interface Context {
  hasThumb2: boolean;
  onesOf: Bits;
  sourceOf: (value: Value) => Step | undefined;
  /** Appends a step, or finds a simpler equal of it. */
  make: (op: Op, ins: Value[], comparison?: Comparison) => Value;
}

function withConstant(
  op: Op,
  x: Value,
  number: number,
  { onesOf, sourceOf, make }: Context,
): Value | undefined {
  const source = sourceOf(x);
  const earlier = source?.op === op ? numberIn(source.ins[1]) : undefined;
  const merged = (total: number): Value | undefined =>
    source && make(op, [itemAt(source.ins, 0), constant(total)]);
  if (op === 'mul' && number === 0) return ZERO;
  if (op === 'mul') return number & (number - 1) ? undefined : make('lsl', [x, constant(Math.log2(number))]);
  if (op === 'and' && (onesOf(x) & ~number) === 0) return x;
  if (op === 'and' && (onesOf(x) & number) === 0) return ZERO;
  if (op === 'and') return earlier === undefined ? undefined : merged(earlier & number);
  if (op === 'udiv' || op === 'sdiv') return undefined;
  if (number === 0) return x;
  if (op === 'sub') return make('add', [x, constant(-number)]);
  if (op === 'add' && x.kind === 'slot') return { ...x, offset: (x.offset + number) | 0 };
  if (op === 'add' && earlier !== undefined) return merged(earlier + number);
  if (!isShift(op)) return undefined;
  if (number >= 32 && op === 'ror') return make(op, [x, constant(number % 32)]);
  if (number >= 256) return make(op, [x, constant(number % 256)]);
  if (number >= 32) return op === 'asr' ? make(op, [x, constant(31)]) : ZERO;
  if (op === 'asr' && onesOf(x) < 2 ** 31) return make('lsr', [x, constant(number)]);
  return earlier === undefined ? undefined : merged(earlier + number);
}

function ofOneWord({ op, ins }: Step, context: Context): Value | undefined {
  const x = itemAt(ins, 0);
  const operation = OPERATIONS[op];
  const a = numberIn(x);
  const b = ins.length === 1 ? 0 : numberIn(ins[1]);
  if (!operation) return undefined;
  if (a !== undefined && b !== undefined) return constant(operation(a, b));
  if (op === 'sxtb' || op === 'sxth')
    return context.onesOf(x) < (op === 'sxtb' ? 0x80 : 0x8000) ? x : undefined;
  if (a === 0 && isShift(op)) return ZERO;
  return b === undefined ? undefined : withConstant(op, x, b, context);
}

function ofTwoWords({ op, ins }: Step, { onesOf, make }: Context): Value[] | undefined {
  const a = itemAt(ins, 0);
  const b = itemAt(ins, 1);
  const high = ins.slice(2);
  if (op === 'umull') return onesOf(a) * onesOf(b) <= ALL_ONES ? [make('mul', [a, b]), ZERO] : undefined;
  if (op === 'sub64') return onesOf(b) === 0 ? [a, make('sub', high)] : undefined;
  return onesOf(a) + onesOf(b) <= ALL_ONES ? [make('add', [a, b]), make('add', high)] : undefined;
}

const MIRRORED: Partial<Record<Condition, Condition>> = {
  lo: 'hi',
  hi: 'lo',
  ls: 'hs',
  hs: 'ls',
  lt: 'gt',
  gt: 'lt',
  le: 'ge',
  ge: 'le',
};

function ofSet(step: Step, { onesOf, make }: Context): Value | undefined {
  const { ins } = step;
  const { condition, by } = comparisonOf(step);
  const [a, b, highA, highB] = ins.map(numberIn);
  if (by === 'wide') {
    // The low words cannot borrow; or the high words are alike.
    if (b === 0 || a === ALL_ONES) return make('set', ins.slice(2), { condition, by: 'cmp' });
    const unsigned = condition === 'lo' || condition === 'lt' ? 'lo' : 'hs';
    return highA !== undefined && highA === highB
      ? make('set', ins.slice(0, 2), { condition: unsigned, by: 'cmp' })
      : undefined;
  }
  const truth = holds({ condition, by }, a, b);
  if (truth !== undefined) return constant(Number(truth));
  if (a !== undefined)
    return make('set', ins.toReversed(), { condition: MIRRORED[condition] ?? condition, by });
  return condition === 'ne' && b === 0 && onesOf(itemAt(ins, 0)) === 1 ? ins[0] : undefined;
}

/** Where a truth value only tests one bit of a word: that word, the bit's place, and whether it is true for a 1. */
function bitTestedBy(
  truth: Value,
  { sourceOf, onesOf }: Context,
): { word: Value; place: number; isSet: boolean } | undefined {
  const source = sourceOf(truth);
  if (source?.op === 'and' && numberIn(source.ins[1]) === 1) return { word: truth, place: 0, isSet: true };
  if (source?.op !== 'set' || comparisonOf(source).by !== 'cmp') return undefined;
  const { condition } = comparisonOf(source);
  const word = itemAt(source.ins, 0);
  const other = numberIn(source.ins[1]);
  if (condition === 'lt' && other === 0) return { word, place: 31, isSet: true };
  if (condition === 'gt' && other === ALL_ONES) return { word, place: 31, isSet: false };
  const place = Math.log2(onesOf(word));
  const isTestOfZero = other === 0 && (condition === 'eq' || condition === 'ne');
  return isTestOfZero && Number.isInteger(place) ? { word, place, isSet: condition === 'ne' } : undefined;
}

/** The optimiser turns `x & -(bits & 1)` into a choice, for which the M0 would branch. Clang turns it back, as this does. */
function asMask(step: Step, context: Context): Value | undefined {
  const [truth, zero, ifTrue, ifFalse] = step.ins;
  const isPlain = truth && numberIn(zero) === 0 && comparisonOf(step).condition === 'ne';
  const test = isPlain ? bitTestedBy(truth, context) : undefined;
  if (!test) return undefined;
  const ifOne = test.isSet ? ifTrue : ifFalse;
  const ifZero = test.isSet ? ifFalse : ifTrue;
  if (!ifOne || numberIn(ifZero) !== 0) return undefined;
  const atTop = context.make('lsl', [test.word, constant(31 - test.place)]);
  return context.make('and', [context.make('asr', [atTop, constant(31)]), ifOne]);
}

function ofSelect(step: Step, context: Context): Value | undefined {
  const [a, b, ifTrue, ifFalse] = step.ins;
  const truth = holds(comparisonOf(step), numberIn(a), numberIn(b));
  if (truth !== undefined) return truth ? ifTrue : ifFalse;
  const areAlike = ifTrue === ifFalse || (numberIn(ifTrue) ?? NaN) === numberIn(ifFalse);
  if (areAlike) return ifTrue;
  return context.hasThumb2 ? undefined : asMask(step, context);
}

/** What can stand for each result of a pure step. A commutative one has any constant second. */
export function simplerResults(step: Step, context: Context): Value[] | undefined {
  const { op } = step;
  if (op === 'add64' || op === 'sub64' || op === 'umull') return ofTwoWords(step, context);
  if (op === 'set' || op === 'select') {
    const result = op === 'set' ? ofSet(step, context) : ofSelect(step, context);
    return result && [result];
  }
  const result = ofOneWord(step, context);
  return result && [result];
}

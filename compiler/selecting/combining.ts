// Joins steps that one instruction can do together.
import { itemAt } from '../../common/arrays.ts';
import {
  accessOf,
  ALL_ONES,
  COMMUTATIVE,
  comparisonOf,
  constant,
  isRegister,
  isShift,
  numberIn,
  opposite,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { dropDeadSteps, stepsOf, Usage } from '../steps/usage.ts';

type Rule = (step: Step, usage: Usage) => void;

function become(step: Step, changes: Partial<Step>): void {
  Object.assign(step, changes);
}

/** Its two inputs; and if their order does not matter, the two the other way round. */
function ordersOf({ op, ins }: Step): [Value, Value][] {
  const [a, b] = ins;
  if (!a || !b) return [];
  return COMMUTATIVE.has(op)
    ? [
        [a, b],
        [b, a],
      ]
    : [[a, b]];
}

/** A branch or a select on a truth value makes the comparison itself. */
const takeComparison: Rule = (step, usage) => {
  if (step.op !== 'branch' && step.op !== 'select') return;
  const negation = usage.sourceOf(step.ins[0], 'eor');
  const isNegated = numberIn(negation?.ins[1]) === 1;
  const set = usage.sourceOf(isNegated ? negation?.ins[0] : step.ins[0], 'set');
  if (!set || !usage.areTogether(set, step)) return;
  const { condition, by } = comparisonOf(set);
  // The M0 has too few registers for six inputs.
  if (by === 'wide' && step.op === 'select') return;
  become(step, {
    ins: [...set.ins, ...step.ins.slice(2)],
    comparison: { condition: isNegated ? opposite(condition) : condition, by },
  });
};

const testSign: Rule = (step) => {
  const { op, ins, comparison } = step;
  if (op === 'set' && comparison?.by === 'cmp' && comparison.condition === 'lt' && numberIn(ins[1]) === 0)
    become(step, { op: 'lsr', ins: ins.with(1, constant(31)), comparison: undefined });
};

const testBits: Rule = (step, usage) => {
  const { op, ins, comparison } = step;
  if (
    op === 'set' ||
    comparison?.by !== 'cmp' ||
    !['eq', 'ne'].includes(comparison.condition) ||
    numberIn(ins[1]) !== 0
  )
    return;
  const mask = usage.partOf(step, ins[0], 'and');
  if (mask) become(step, { ins: [...mask.ins, ...ins.slice(2)], comparison: { ...comparison, by: 'tst' } });
};

function takeComplement(step: Step, usage: Usage, op: 'bic' | 'orn'): void {
  for (const [kept, other] of ordersOf(step)) {
    const complement = usage.partOf(step, other, 'eor');
    if (!complement || numberIn(complement.ins[1]) !== ALL_ONES || !isRegister(kept)) continue;
    become(step, { op, ins: [kept, itemAt(complement.ins, 0)] });
    return;
  }
}

const clearBits: Rule = (step, usage) => {
  if (step.op === 'and') takeComplement(step, usage, 'bic');
};

const setBitsNotIn: Rule = (step, usage) => {
  if (step.op === 'orr') takeComplement(step, usage, 'orn');
};

const subtractFromConstant: Rule = (step) => {
  if (step.op === 'sub' && numberIn(step.ins[0]) !== undefined)
    become(step, { op: 'rsb', ins: step.ins.toReversed() });
};

const extractField: Rule = (step, usage) => {
  const width = step.op === 'and' ? Math.log2((numberIn(step.ins[1]) ?? NaN) + 1) : NaN;
  const shift = Number.isInteger(width) ? usage.partOf(step, step.ins[0], 'lsr') : undefined;
  if (shift && (numberIn(shift.ins[1]) ?? Infinity) + width <= 32)
    become(step, { op: 'ubfx', ins: [...shift.ins, constant(width)] });
};

const loadSigned: Rule = (step, usage) => {
  const load = step.op === 'sxtb' || step.op === 'sxth' ? usage.partOf(step, step.ins[0], 'load') : undefined;
  if (!load || accessOf(load).size !== (step.op === 'sxtb' ? 1 : 2)) return;
  load.access = { ...accessOf(load), isSigned: true };
  step.op = 'move';
};

const multiplyAndAdd: Rule = (step, usage) => {
  if (step.op !== 'add' && step.op !== 'sub') return;
  for (const [kept, other] of ordersOf(step)) {
    const product = usage.partOf(step, other, 'mul');
    if (!product || !isRegister(kept)) continue;
    become(step, { op: step.op === 'add' ? 'mla' : 'mls', ins: [...product.ins, kept] });
    return;
  }
};

/** The low and the high word of each side of a 64-bit sum, in both orders. */
function sidesOf({ op, ins }: Step): [Value[], Value[]][] {
  const a = ins.filter((_, index) => index % 2 === 0);
  const b = ins.filter((_, index) => index % 2 === 1);
  return op === 'add64'
    ? [
        [a, b],
        [b, a],
      ]
    : [];
}

function pairFrom(step: Step, [low, high]: Value[], usage: Usage, ...ops: Step['op'][]): Step | undefined {
  const source = usage.partOf(step, low, ...ops);
  return source?.outs[0] === low && source?.outs[1] === high ? source : undefined;
}

const accumulateProduct: Rule = (step, usage) => {
  for (const [side, other] of sidesOf(step)) {
    const product = pairFrom(step, side, usage, 'umull', 'smull');
    if (!product || other.some((word) => product.outs.some((out) => out === word))) continue;
    become(step, { op: product.op === 'umull' ? 'umlal' : 'smlal', ins: [...product.ins, ...other] });
    return;
  }
};

/** A product plus two words, in whichever order they were added. */
const accumulateTwoWords: Rule = (step, usage) => {
  const isWord = (high?: Value): boolean => numberIn(high) === 0;
  const inner = step.op === 'umlal' ? pairFrom(step, step.ins.slice(2), usage, 'add64') : undefined;
  if (inner?.ins.slice(2).every(isWord))
    become(step, { op: 'umaal', ins: [...step.ins.slice(0, 2), ...inner.ins.slice(0, 2)] });
  for (const [side, other] of sidesOf(step)) {
    const product = pairFrom(step, side, usage, 'umlal');
    if (!product || !isWord(product.ins[3]) || !isWord(other[1])) continue;
    become(step, { op: 'umaal', ins: product.ins.with(3, itemAt(other, 0)) });
    return;
  }
};

const shiftOperand: Rule = (step, usage) => {
  const takesShift = ['add', 'sub', 'and', 'orr', 'eor', 'bic', 'orn'].includes(step.op);
  const orders = takesShift ? ordersOf(step) : [];
  if (step.op === 'sub') orders.push([itemAt(step.ins, 1), itemAt(step.ins, 0)]);
  for (const [index, [kept, other]] of orders.entries()) {
    const shift = usage.partOf(step, other, 'lsl', 'lsr', 'asr', 'ror');
    const amount = numberIn(shift?.ins[1]);
    if (!shift || !isShift(shift.op) || amount === undefined || kept.kind === 'constant') continue;
    const op = step.op === 'sub' && index === 1 ? 'rsb' : step.op;
    become(step, { op, ins: [kept, itemAt(shift.ins, 0)], shift: { op: shift.op, amount } });
    return;
  }
};

const EVERY_CORE = [takeComparison, testSign, testBits, clearBits, subtractFromConstant];
const THUMB_2 = [setBitsNotIn, extractField, loadSigned, multiplyAndAdd, accumulateProduct, shiftOperand];

export function combineSteps(routine: Routine): void {
  const rules = [
    ...EVERY_CORE,
    ...(routine.hasThumb2 ? THUMB_2 : []),
    ...(routine.hasDsp ? [accumulateTwoWords] : []),
  ];
  let usage = new Usage(routine);
  for (const rule of rules) {
    const steps = stepsOf(routine);
    const inputs = steps.map(({ ins }) => ins);
    for (const step of steps) rule(step, usage);
    if (steps.every(({ ins }, index) => ins === inputs[index])) continue;
    dropDeadSteps(routine);
    usage = new Usage(routine);
  }
}

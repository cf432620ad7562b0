// The steps that compare. The M3 and the M4 choose in an IT block, in constant time. The M0 has to branch,
// except for a test of equality that only gives 1 or 0. Clang does the same.
import {
  comparisonOf,
  type Condition,
  CONDITIONS,
  constant,
  isEqualityTest,
  isRegister,
  opposite,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { ifThen } from './encodings.ts';
import { numberOf, operandOf } from './operands.ts';
import type { Writer } from './writer.ts';

/** Sets the flags, and gives the condition to test. */
export function writeComparison(writer: Writer, step: Step): Condition {
  const { ins, outs } = step;
  const { condition, by } = comparisonOf(step);
  const first = numberOf(ins[0]);
  writer.operate(by === 'tst' ? 'tst' : 'cmp', first, first, operandOf(ins[1]));
  if (by === 'wide') writer.operate('sbc', numberOf(outs.at(-1)), numberOf(ins[2]), operandOf(ins[3]), true);
  return condition;
}

function assign(writer: Writer, out: number, value: Value | undefined): void {
  if (value?.kind === 'constant') writer.constant(out, value.value);
  else writer.move(out, numberOf(value));
}

/** The flags must be set. Within an IT block, a short move leaves them alone. */
function choose(writer: Writer, condition: Condition, out: number, ifTrue?: Value, ifFalse?: Value): void {
  const isInPlace = (value?: Value): boolean => isRegister(value) && value.number === out;
  if (isInPlace(ifTrue) && isInPlace(ifFalse)) return;
  if (isInPlace(ifTrue) || (!writer.hasThumb2 && !isRegister(ifFalse))) {
    choose(writer, opposite(condition), out, ifFalse, ifTrue);
    return;
  }
  if (writer.hasThumb2) {
    writer.code(ifThen(CONDITIONS.indexOf(condition), !isInPlace(ifFalse)));
    assign(writer, out, ifTrue);
    assign(writer, out, ifFalse);
    return;
  }
  const end = {};
  assign(writer, out, ifFalse);
  writer.branch(end, opposite(condition));
  assign(writer, out, ifTrue);
  writer.label(end);
}

export function writeSelect(writer: Writer, step: Step): void {
  choose(writer, writeComparison(writer, step), numberOf(step.outs[0]), step.ins[2], step.ins[3]);
}

/** Subtracting from 0 carries only for 0, and subtracting 1 carries for all else. */
function writeEquality(writer: Writer, { outs, ins }: Step, condition: Condition): void {
  const out = numberOf(outs[0]);
  const spare = numberOf(outs[1]);
  writer.operate('sub', out, numberOf(ins[0]), operandOf(ins[1]));
  if (condition === 'eq') writer.operate('rsb', spare, out, { immediate: 0 }, true);
  else writer.operate('sub', spare, out, { immediate: 1 }, true);
  writer.operate(condition === 'eq' ? 'adc' : 'sbc', out, out, { register: spare }, true);
}

export function writeSet(writer: Writer, step: Step): void {
  const [result] = step.outs;
  const { condition } = comparisonOf(step);
  if (writer.hasThumb2)
    choose(writer, writeComparison(writer, step), numberOf(result), constant(1), constant(0));
  else if (isEqualityTest(step)) writeEquality(writer, step, condition);
  else {
    writer.constant(numberOf(result), 0);
    choose(writer, writeComparison(writer, step), numberOf(result), constant(1), result);
  }
}

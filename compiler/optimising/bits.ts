// Which bits of each register may be set, and which are ever read.
import { itemAt } from '../../common/arrays.ts';
import {
  accessOf,
  ALL_ONES,
  hasEffect,
  isRegister,
  lowBits,
  numberIn,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { definitionsIn, stepsOf } from '../steps/usage.ts';
import { OPERATIONS } from './evaluate.ts';

export type Bits = (value: Value) => number;

/** Every bit up to the highest of this number, which may be longer than a word. */
const upToTop = (number: number): number => (number > ALL_ONES ? ALL_ONES : lowBits(32 - Math.clz32(number)));

/** So that a counter in a loop settles in a few rounds. */
const USUAL_MASKS = [0, 1, 0xff, 0xffff];

function settle(
  steps: Step[],
  visit: (step: Step, add: (value: Value, bits: number) => void) => void,
  masks: Map<Value, number>,
): void {
  let changes = 1;
  function add(value: Value, bits: number): void {
    const before = masks.get(value) ?? 0;
    const after = (before | bits) >>> 0;
    if (after !== before) changes++;
    masks.set(value, after);
  }
  while (changes > 0) {
    changes = 0;
    for (const step of steps) visit(step, add);
  }
}

/** For each result. Those left out may have any. */
function onesFrom(step: Step, onesOf: Bits): number[] {
  const { op, ins } = step;
  const ones = (index: number): number => onesOf(itemAt(ins, index));
  switch (op) {
    case 'move':
    case 'udiv':
      return [op === 'move' ? ones(0) : upToTop(ones(0))];
    case 'and':
      return [ones(0) & ones(1)];
    case 'orr':
    case 'eor':
      return [ones(0) | ones(1)];
    case 'select':
      return [ones(2) | ones(3)];
    case 'add':
      return [upToTop(ones(0) + ones(1))];
    case 'add64':
      return [upToTop(ones(0) + ones(1)), upToTop(ones(2) + ones(3) + Number(ones(0) + ones(1) > ALL_ONES))];
    case 'mul':
      return [upToTop(ones(0) * ones(1))];
    case 'lsl':
    case 'lsr':
    case 'asr': {
      const amount = numberIn(ins[1]);
      if (amount !== undefined) return [OPERATIONS[op]?.(ones(0), amount) ?? ALL_ONES];
      return op === 'lsl' || (op === 'asr' && ones(0) >= 2 ** 31) ? [] : [upToTop(ones(0))];
    }
    case 'load':
      return [lowBits(8 * accessOf(step).size)];
    case 'set':
      return [1];
    case 'clz':
      return [63];
    default:
      return [];
  }
}

/** The bits that may be set in a value. */
export function possibleOnes(routine: Routine): Bits {
  const definitions = definitionsIn(routine);
  const masks = new Map([...definitions.keys()].map((register) => [register, 0]));
  const onesOf: Bits = (value) => numberIn(value) ?? masks.get(value) ?? ALL_ONES;
  settle(
    stepsOf(routine),
    (step, add) => {
      const results = onesFrom(step, onesOf);
      for (const [index, out] of step.outs.entries()) {
        const ones = (routine.promised.get(out) ?? results[index] ?? ALL_ONES) >>> 0;
        const isMerged = definitions.get(out)?.length !== 1;
        add(out, isMerged ? (USUAL_MASKS.find((mask) => mask >= ones) ?? ALL_ONES) : ones);
      }
    },
    masks,
  );
  return onesOf;
}

/** For each input. Those left out are read whole. */
function readBy(step: Step, wanted: number): number[] {
  const known = numberIn(step.ins[1]);
  switch (step.op) {
    case 'move':
    case 'orr':
    case 'eor':
      return [wanted, wanted];
    case 'and':
      return [wanted & (known ?? ALL_ONES), wanted];
    case 'add':
    case 'sub':
    case 'mul':
      return [upToTop(wanted), upToTop(wanted)];
    case 'lsl':
      return known === undefined ? [upToTop(wanted), 0xff] : [wanted >>> known];
    case 'lsr':
      return known === undefined ? [ALL_ONES, 0xff] : [wanted << known];
    case 'sxtb':
      return [0xff];
    case 'sxth':
      return [0xffff];
    case 'select':
      return [ALL_ONES, ALL_ONES, wanted, wanted];
    case 'store':
      return [ALL_ONES, ALL_ONES, lowBits(8 * accessOf(step).size)];
    default:
      return [];
  }
}

/** The bits of a register that can change what the routine does. Shifts by a constant must be by less than 32. */
export function bitsRead(routine: Routine): Bits {
  const masks = new Map<Value, number>();
  const readOf: Bits = (value) => masks.get(value) ?? 0;
  settle(
    stepsOf(routine).reverse(),
    (step, add) => {
      const wanted = step.outs.reduce((all, out) => all | readOf(out), 0) >>> 0;
      if (wanted === 0 && !hasEffect(step)) return;
      const inputs = readBy(step, wanted);
      for (const [index, value] of step.ins.entries())
        if (isRegister(value)) add(value, inputs[index] ?? ALL_ONES);
    },
    masks,
  );
  return readOf;
}

// Puts into registers the constants and addresses that do not fit within their instructions.
import { placesIn } from '../steps/flow.ts';
import {
  ALL_ONES,
  type Block,
  isRegister,
  isShift,
  namer,
  newRegister,
  numberIn,
  type Register,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { isModified, isMovable } from '../thumb/immediates.ts';
import { isOnStackPointer } from './addressing.ts';

/** As the second input of a step on the M3 or the M4. */
function fitsThumb2({ op, comparison }: Step, word: number): boolean {
  if (comparison) return isModified(word) || (comparison.by !== 'tst' && isModified(-word));
  switch (op) {
    case 'add':
      return Math.abs(word | 0) < 4096 || isModified(word) || isModified(-word);
    case 'and':
    case 'orr':
      return isModified(word) || isModified(~word) || (op === 'and' && Number.isInteger(Math.log2(word + 1)));
    case 'eor':
      return isModified(word) || word === ALL_ONES;
    case 'rsb':
    case 'add64':
    case 'sub64':
      return isModified(word);
    default:
      return isShift(op);
  }
}

function fitsThumb1({ op, comparison }: Step, word: number): boolean {
  if (comparison) return comparison.by !== 'tst' && word <= 0xff;
  switch (op) {
    case 'add':
      return Math.abs(word | 0) <= 0xff;
    case 'and':
      return word === 0xff || word === 0xffff;
    case 'eor':
      return word === ALL_ONES;
    case 'rsb':
      return word === 0;
    case 'add64':
    case 'sub64':
      return word <= 0xff;
    default:
      return isShift(op) && op !== 'ror';
  }
}

function fits(step: Step, index: number, value: Value, hasThumb2: boolean): boolean {
  const { op, ins } = step;
  const word = numberIn(value);
  if (isRegister(value) || ['move', 'return', 'assembly'].includes(op)) return true;
  if (op === 'call') return index > 0 || value.kind === 'symbol';
  if (op === 'load' || op === 'store')
    return index === 0 ? isOnStackPointer(step, hasThumb2) : index === 1 && word !== undefined;
  if (word === undefined || index === 0 || (index === 1 && step.shift)) return false;
  if (op === 'ubfx') return true;
  if (index === 1) return (hasThumb2 ? fitsThumb2 : fitsThumb1)(step, word);
  // On the M0, setting a register to a constant changes the flags, so only the arm after the branch can be one.
  if (op === 'select') return isMovable(word, hasThumb2) && (hasThumb2 || index === 3 || isRegister(ins[3]));
  const isHighWord = index === 3 && (op === 'add64' || op === 'sub64' || step.comparison?.by === 'wide');
  return isHighWord && hasThumb2 && (isModified(word) || isModified(~word));
}

/** A value that a loop needs is set before the loop. If registers run short, it is later set again where it is read. */
export function fitOperands(routine: Routine): void {
  const placeOf = placesIn(routine.blocks);
  const nameOf = namer();
  const held = new Map<Block, Map<string, Register>>();
  for (const block of routine.blocks) {
    const { beforeLoop } = placeOf(block);
    const known = held.get(beforeLoop ?? block) ?? new Map<string, Register>();
    if (beforeLoop) held.set(beforeLoop, known);
    const steps: Step[] = [];

    function inRegister(value: Value, { location }: Step): Register {
      const earlier = known.get(nameOf(value));
      if (earlier) return earlier;
      const out = newRegister();
      if (beforeLoop) beforeLoop.steps.splice(-1, 0, { op: 'move', outs: [out], ins: [value] });
      else steps.push({ op: 'move', outs: [out], ins: [value], location });
      known.set(nameOf(value), out);
      return out;
    }

    for (const step of block.steps) {
      step.ins = step.ins.map((value, index) =>
        fits(step, index, value, routine.hasThumb2) ? value : inRegister(value, step),
      );
      steps.push(step);
      if (step.op === 'call' && !beforeLoop) known.clear();
    }
    block.steps = steps;
  }
}

// Folds constants, shares equal steps within a block, and drops the masks and high words that nothing needs.
import { itemAt } from '../../common/arrays.ts';
import { sortBlocks } from '../steps/flow.ts';
import {
  type Block,
  COMMUTATIVE,
  comparisonOf,
  hasEffect,
  isPure,
  namer,
  newRegister,
  numberIn,
  type Op,
  type Routine,
  type Step,
  type Value,
  ZERO,
} from '../steps/steps.ts';
import { dropDeadSteps, stepsOf } from '../steps/usage.ts';
import { bitsRead, possibleOnes } from './bits.ts';
import { holds } from './evaluate.ts';
import { type Context, simplerResults } from './rules.ts';

const MOST_ROUNDS = 6;

function takeKnownBranch(block: Block): void {
  const last = itemAt(block.steps, block.steps.length - 1);
  const truth = last.op === 'branch' ? holds(comparisonOf(last), ...last.ins.map(numberIn)) : undefined;
  if (truth === undefined) return;
  block.steps.splice(-1, 1, { op: 'jump', outs: [], ins: [], location: last.location });
  block.successors = [itemAt(block.successors, truth ? 0 : 1)];
}

function fold(routine: Routine): void {
  const onesOf = possibleOnes(routine);
  const nameOf = namer();
  const replacements = new Map<Value, Value>();
  const sources = new Map<Value, Step>();
  const current = (value: Value): Value => replacements.get(value) ?? (onesOf(value) === 0 ? ZERO : value);

  for (const block of routine.blocks) {
    const steps: Step[] = [];
    const shared = new Map<string, Value[]>();

    function append(step: Step): Value[] {
      if (COMMUTATIVE.has(step.op) && step.ins[0]?.kind === 'constant') step.ins.reverse();
      const context: Context = {
        hasThumb2: routine.hasThumb2,
        onesOf,
        sourceOf: (value) => sources.get(value),
        make: (op, ins, comparison) =>
          itemAt(append({ op, ins, outs: [newRegister()], comparison, location: step.location }), 0),
      };
      const key = [step.op, step.comparison?.condition, ...step.ins.map(nameOf)].join();
      const known = shared.get(key) ?? simplerResults(step, context);
      if (known) return known;
      steps.push(step);
      shared.set(key, step.outs);
      for (const out of step.outs) sources.set(out, step);
      return step.outs;
    }

    for (const step of block.steps) {
      // The operands of assembly are in registers of their own, and must stay there.
      if (step.op !== 'assembly') step.ins = step.ins.map(current);
      if (!isPure(step)) steps.push(step);
      else
        for (const [index, result] of append(step).entries())
          replacements.set(itemAt(step.outs, index), onesOf(itemAt(step.outs, index)) === 0 ? ZERO : result);
      // It is cheaper to work a value out again than to keep it across a call.
      if (step.op === 'call') shared.clear();
    }
    block.steps = steps;
    takeKnownBranch(block);
  }
  sortBlocks(routine);
}

const LOW_HALVES: Partial<Record<Op, Op>> = { add64: 'add', sub64: 'sub', umull: 'mul', smull: 'mul' };

/** The bits of its first input that a step passes on as they are. */
function bitsKept({ op, ins }: Step): number {
  if (op === 'and') return numberIn(ins[1]) ?? 0;
  if (op === 'sxtb' || op === 'sxth') return op === 'sxtb' ? 0xff : 0xffff;
  return 0;
}

function dropUnreadBits(routine: Routine): void {
  const readOf = bitsRead(routine);
  const replacements = new Map<Value, Value>();
  for (const step of stepsOf(routine)) {
    step.ins = step.ins.map((value) => replacements.get(value) ?? value);
    const [low, high] = step.outs;
    const lowHalf = LOW_HALVES[step.op];
    if (hasEffect(step) || step.op === 'move' || !low) continue;
    if (lowHalf && high && readOf(high) === 0) {
      Object.assign(step, { op: lowHalf, outs: [low], ins: step.ins.slice(0, 2) });
      replacements.set(high, ZERO);
    } else if (readOf(low) === 0) replacements.set(low, ZERO);
    else if ((readOf(low) & ~bitsKept(step)) === 0) replacements.set(low, itemAt(step.ins, 0));
  }
}

export function simplify(routine: Routine): void {
  for (let round = 0, before = Infinity; ; round++) {
    fold(routine);
    dropDeadSteps(routine);
    const after = stepsOf(routine).length;
    if (after === before || round === MOST_ROUNDS) return;
    before = after;
    dropUnreadBits(routine);
  }
}

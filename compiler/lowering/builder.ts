// Appends steps to a routine. It is plain on purpose: ../optimising folds what turns out to be constant.
import { upTo } from '../../common/arrays.ts';
import type { Location } from '../ir/debug.ts';
import { roundUp } from '../ir/types.ts';
import { Unsupported } from '../ir/unsupported.ts';
import {
  type Block,
  type Comparison,
  constant,
  newRegister,
  type Op,
  type Register,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';

/** Allocating registers for a larger function would take many seconds. */
const MOST_STEPS = 100_000;

/** All the RAM in wasm/firmware/cortex-m.ld. */
const MOST_LOCAL_BYTES = 128 * 1024;

const STACK_ALIGNMENT = 8;

export const tooLong = (): Unsupported =>
  new Unsupported('this function is too long for LeakLab’s compiler: split it, or use a loop');

export const newBlock = (): Block => ({ steps: [], successors: [] });

const valueOf = (input: Value | number): Value => (typeof input === 'number' ? constant(input) : input);

export class Builder {
  block = newBlock();
  location?: Location;
  readonly routine: Routine;
  private stepCount = 0;

  constructor(core: Pick<Routine, 'hasThumb2' | 'hasDsp'>) {
    const frame = { outgoing: 0, spills: 0, locals: 0 };
    this.routine = { blocks: [this.block], frame, promised: new Map(), ...core };
  }

  get hasThumb2(): boolean {
    return this.routine.hasThumb2;
  }

  emit(step: Step): void {
    if (++this.stepCount > MOST_STEPS) throw tooLong();
    this.block.steps.push({ location: this.location, ...step });
  }

  op(op: Op, ...ins: (Value | number)[]): Register {
    const out = newRegister();
    this.emit({ op, outs: [out], ins: ins.map(valueOf) });
    return out;
  }

  /** A step that gives a low word and a high one. */
  pair(op: Op, ...ins: (Value | number)[]): [Register, Register] {
    const outs: [Register, Register] = [newRegister(), newRegister()];
    this.emit({ op, outs, ins: ins.map(valueOf) });
    return outs;
  }

  /** 1 if the comparison holds, and otherwise 0. */
  set(comparison: Comparison, ...ins: (Value | number)[]): Register {
    const out = newRegister();
    this.emit({ op: 'set', outs: [out], ins: ins.map(valueOf), comparison });
    return out;
  }

  select(truth: Value, ifTrue: Value, ifFalse: Value): Register {
    const out = newRegister();
    const ins = [truth, constant(0), ifTrue, ifFalse];
    this.emit({ op: 'select', outs: [out], ins, comparison: { condition: 'ne', by: 'cmp' } });
    return out;
  }

  /** With the words for r0 and up. It gives the words that come back there. */
  call(callee: Value | string, words: Value[], resultCount: number): Register[] {
    const outs = upTo(resultCount).map(newRegister);
    const target: Value = typeof callee === 'string' ? { kind: 'symbol', name: callee } : callee;
    this.emit({ op: 'call', outs, ins: [target, ...words] });
    return outs;
  }

  jump(to: Block): void {
    this.emit({ op: 'jump', outs: [], ins: [] });
    this.block.successors = [to];
  }

  branch(truth: Value, ifTrue: Block, ifFalse: Block): void {
    this.emit({
      op: 'branch',
      outs: [],
      ins: [truth, constant(0)],
      comparison: { condition: 'ne', by: 'cmp' },
    });
    this.block.successors = [ifTrue, ifFalse];
  }

  /** A new block with the steps that `fill` appends. */
  aside(fill: () => void): Block {
    const current = this.block;
    const block = newBlock();
    this.block = block;
    fill();
    this.block = current;
    return block;
  }

  /** The address of so many new bytes in the frame. */
  local(size: number, alignment: number): Value {
    const { frame } = this.routine;
    const slack = Math.max(0, alignment - STACK_ALIGNMENT);
    const offset = roundUp(frame.locals, Math.min(alignment, STACK_ALIGNMENT));
    frame.locals = offset + size + slack;
    if (frame.locals > MOST_LOCAL_BYTES)
      throw new Unsupported('this function’s variables need more than the chip’s 128 KiB of RAM');
    const slot: Value = { kind: 'slot', area: 'locals', offset: offset + slack };
    return slack === 0 ? slot : this.op('and', slot, -alignment);
  }
}

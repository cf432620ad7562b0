// Where each register is set and read.
import {
  type Block,
  hasEffect,
  isRegister,
  type Register,
  type Routine,
  type Step,
  type Value,
} from './steps.ts';

export function stepsOf({ blocks }: Routine): Step[] {
  const all = [];
  for (const { steps } of blocks) for (const step of steps) all.push(step);
  return all;
}

function byRegister(steps: Step[], registersOf: (step: Step) => Register[]): Map<Value, Step[]> {
  const lists = new Map<Value, Step[]>();
  for (const step of steps) {
    for (const register of registersOf(step)) {
      const list = lists.get(register) ?? [];
      list.push(step);
      lists.set(register, list);
    }
  }
  return lists;
}

export const definitionsIn = (routine: Routine): Map<Value, Step[]> =>
  byRegister(stepsOf(routine), ({ outs }) => outs);

/** As the routine was when this was made. */
export class Usage {
  private readonly definitions: Map<Value, Step[]>;
  private readonly readers: Map<Value, Step[]>;
  private readonly homes = new Map<Step, Block>();

  constructor(routine: Routine) {
    this.definitions = definitionsIn(routine);
    this.readers = byRegister(stepsOf(routine), ({ ins }) => ins.filter(isRegister));
    for (const block of routine.blocks) for (const step of block.steps) this.homes.set(step, block);
  }

  /** The step that computes a value, if that is of one of these kinds. */
  sourceOf(value: Value | undefined, ...ops: Step['op'][]): Step | undefined {
    const step = value && this.definitions.get(value)?.[0];
    return step && ops.includes(step.op) ? step : undefined;
  }

  /** The same, if that step can become a part of its reader: it is in the same block, and has no other reader. */
  partOf(reader: Step, value: Value | undefined, ...ops: Step['op'][]): Step | undefined {
    const source = this.sourceOf(value, ...ops);
    const isAlone = source?.outs.every((out) => this.readersOf(out).every((each) => each === reader));
    return source && isAlone && this.areTogether(source, reader) ? source : undefined;
  }

  readersOf(value: Value): Step[] {
    return this.readers.get(value) ?? [];
  }

  areTogether(a: Step, b: Step): boolean {
    return this.homes.get(a) === this.homes.get(b);
  }
}

export function dropDeadSteps(routine: Routine): void {
  const definitions = definitionsIn(routine);
  const needed = new Set(stepsOf(routine).filter(hasEffect));
  for (const { ins } of needed) {
    for (const value of ins) {
      for (const step of definitions.get(value) ?? []) needed.add(step);
      definitions.delete(value);
    }
  }
  for (const block of routine.blocks) block.steps = block.steps.filter((step) => needed.has(step));
}

// Replaces a routine's registers by the core's.
import { itemAt } from '../../common/arrays.ts';
import { unsupported } from '../ir/unsupported.ts';
import { placesIn } from '../steps/flow.ts';
import {
  type Block,
  CORE_REGISTERS,
  isRegister,
  type Register,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { definitionsIn, stepsOf } from '../steps/usage.ts';
import { colour, type Preferences } from './colouring.ts';
import { affinitiesIn, freeRegisters } from './constraints.ts';
import { interferenceIn } from './interference.ts';
import { remadeFrom, Spiller } from './spilling.ts';

/** How often a loop is taken to turn. */
const TURNS = 8;
const MOST_PARTNERS = 4;
const NEVER_SPILLED = 1e30;

/** The blocks with how often each is taken to run, the most frequent first. */
type Weights = [Block, number][];

function weigh({ blocks }: Routine): Weights {
  const placeOf = placesIn(blocks);
  const weights: Weights = blocks.map((block) => [block, TURNS ** Math.min(placeOf(block).depth, 10)]);
  return weights.sort(([, a], [, b]) => b - a);
}

function rename(routine: Routine, renamed: (register: Register) => Register): void {
  for (const step of stepsOf(routine)) {
    step.outs = step.outs.map(renamed);
    step.ins = step.ins.map((value) => (isRegister(value) ? renamed(value) : value));
  }
  for (const block of routine.blocks)
    block.steps = block.steps.filter(({ op, outs, ins }) => op !== 'move' || outs[0] !== ins[0]);
}

/** Makes one register of the two ends of each move, wherever that is possible. */
function coalesce(routine: Routine, weights: Weights): void {
  const graph = interferenceIn(routine);
  const merged = new Map<Register, Register>();
  function survivorOf(register: Register): Register {
    for (let next = merged.get(register); next; next = merged.get(register)) register = next;
    return register;
  }
  for (const step of weights.flatMap(([{ steps }]) => steps)) {
    if (step.op !== 'move' || !isRegister(step.ins[0])) continue;
    const kept = survivorOf(itemAt(step.outs, 0));
    const gone = survivorOf(step.ins[0]);
    if (kept === gone || (kept.number ?? gone.number) !== undefined || graph.neighboursOf(kept).has(gone))
      continue;
    graph.merge(gone, kept);
    merged.set(gone, kept);
  }
  rename(routine, survivorOf);
}

function preferencesOf(routine: Routine, weights: Weights, smallest: Set<Register>): Preferences {
  const definitions = definitionsIn(routine);
  const costs = new Map<Value, number>();
  const partners = new Map<Register, Register[]>();
  const partnersOf = (register: Register): Register[] => partners.get(register) ?? [];
  function count(step: Step, weight: number): void {
    for (const value of [...step.ins, ...step.outs]) costs.set(value, (costs.get(value) ?? 0) + weight);
    for (const [a, b] of affinitiesIn(step, routine)) {
      if (!isRegister(a) || !isRegister(b)) continue;
      if (partnersOf(a).length < MOST_PARTNERS) partners.set(a, [...partnersOf(a), b]);
      if (partnersOf(b).length < MOST_PARTNERS) partners.set(b, [...partnersOf(b), a]);
    }
  }
  for (const [{ steps }, weight] of weights) for (const step of steps) count(step, weight);
  return {
    partnersOf,
    costOf(register) {
      if (smallest.has(register)) return NEVER_SPILLED;
      return (costs.get(register) ?? 0) / (remadeFrom(definitions.get(register)) ? 2 : 1);
    },
  };
}

export function allocateRegisters(routine: Routine): void {
  const weights = weigh(routine);
  coalesce(routine, weights);
  const spiller = new Spiller(routine);
  for (;;) {
    const graph = interferenceIn(routine);
    const colours = colour(graph, freeRegisters(routine), preferencesOf(routine, weights, spiller.smallest));
    const left = graph.registers.filter(
      (register) => register.number === undefined && !colours.has(register),
    );
    if (left.length === 0) {
      rename(routine, (register) => itemAt(CORE_REGISTERS, register.number ?? colours.get(register) ?? NaN));
      return;
    }
    const spillable = left.filter((register) => !spiller.smallest.has(register));
    if (spillable.length === 0)
      throw unsupported('assembly with more operands than the core has low registers');
    spiller.spill(spillable);
  }
}

// Which registers hold values that are needed at the same time.
import { Unsupported } from '../ir/unsupported.ts';
import { type Block, isRegister, type Register, type Routine, type Value } from '../steps/steps.ts';
import { clashesIn } from './constraints.ts';

/** A bound on time and memory. An unrolled SHA-256 has under a tenth of this. */
const MOST_WORK = 4_000_000;

const tooCrowded = (): Unsupported =>
  new Unsupported(
    'this function keeps too many values at once for LeakLab’s compiler: split it, or use a loop',
  );

export class Graph {
  private readonly edges = new Map<Register, Set<Register>>();

  get registers(): Register[] {
    return [...this.edges.keys()];
  }

  neighboursOf(register: Register): Set<Register> {
    const neighbours = this.edges.get(register) ?? new Set();
    this.edges.set(register, neighbours);
    return neighbours;
  }

  connect(a: Value | undefined, b: Value | undefined): void {
    if (a === b || !isRegister(a) || !isRegister(b)) return;
    this.neighboursOf(a).add(b);
    this.neighboursOf(b).add(a);
  }

  merge(gone: Register, kept: Register): void {
    for (const neighbour of this.neighboursOf(gone)) {
      this.neighboursOf(neighbour).delete(gone);
      this.connect(neighbour, kept);
    }
    this.edges.delete(gone);
  }
}

/** For each block, the registers that some later block reads before it sets them. */
function liveAfterBlocks({ blocks }: Routine): Map<Block, Set<Register>> {
  const summaries = blocks.map((block) => {
    const read = new Set<Register>();
    const written = new Set<Register>();
    for (const { ins, outs } of block.steps) {
      for (const value of ins) if (isRegister(value) && !written.has(value)) read.add(value);
      for (const out of outs) written.add(out);
    }
    return { block, read, written, liveAfter: new Set<Register>() };
  });
  const predecessors = new Map(blocks.map((block): [Block, typeof summaries] => [block, []]));
  for (const summary of summaries)
    for (const successor of summary.block.successors) predecessors.get(successor)?.push(summary);

  const pending = summaries.flatMap(({ block, read }) => [...read].map((register) => ({ block, register })));
  let work = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (++work > MOST_WORK) throw tooCrowded();
    const { register } = next;
    for (const { block, written, liveAfter } of predecessors.get(next.block) ?? []) {
      if (!liveAfter.has(register) && !written.has(register)) pending.push({ block, register });
      liveAfter.add(register);
    }
  }
  return new Map(summaries.map(({ block, liveAfter }) => [block, liveAfter]));
}

export function interferenceIn(routine: Routine): Graph {
  const graph = new Graph();
  let work = 0;
  for (const [block, live] of liveAfterBlocks(routine)) {
    for (const step of block.steps.toReversed()) {
      // A copy may share the register of its original.
      const original = step.op === 'move' ? step.ins[0] : undefined;
      for (const out of step.outs) live.add(out);
      for (const out of step.outs) {
        graph.neighboursOf(out);
        for (const other of live) if (other !== original) graph.connect(out, other);
        work += live.size;
      }
      if (work > MOST_WORK) throw tooCrowded();
      for (const [a, b] of clashesIn(step, routine)) graph.connect(a, b);
      for (const out of step.outs) live.delete(out);
      for (const value of step.ins) if (isRegister(value)) live.add(value);
    }
  }
  return graph;
}

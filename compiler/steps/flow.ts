// The shape of a routine's control flow: an order for its blocks, and its loops.
import { itemAt } from '../../common/arrays.ts';
import type { Block, Routine } from './steps.ts';

/** All that `start` leads to, each before its successors except around a loop. The successor that is listed first comes first. */
export function inFlowOrder<Node>(start: Node, successorsOf: (node: Node) => Node[]): Node[] {
  const finished = [];
  const seen = new Set([start]);
  const path = [{ node: start, waiting: [...successorsOf(start)] }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.waiting.pop();
    if (next === undefined) {
      finished.push(top.node);
      path.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      path.push({ node: next, waiting: [...successorsOf(next)] });
    }
  }
  return finished.reverse();
}

/** Also drops the blocks that nothing leads to. */
export function sortBlocks(routine: Routine): void {
  routine.blocks = inFlowOrder(itemAt(routine.blocks, 0), ({ successors }) => successors);
}

export interface Place {
  /** How many loops it is in. */
  depth: number;
  /** The block that always runs last before its innermost loop. */
  beforeLoop?: Block;
}

function predecessorsIn(blocks: Block[]): number[][] {
  const indices = new Map(blocks.map((block, index) => [block, index]));
  const predecessors = blocks.map((): number[] => []);
  for (const [index, { successors }] of blocks.entries())
    for (const successor of successors) itemAt(predecessors, indices.get(successor) ?? NaN).push(index);
  return predecessors;
}

/** For each block, the nearest one that every path to it goes through. This is the method of Cooper, Harvey and Kennedy. */
function dominatorsOf(predecessors: number[][]): number[] {
  const dominators = predecessors.map((_, index): number => (index === 0 ? 0 : -1));
  function meeting(a: number, b: number): number {
    while (a !== b) {
      if (a > b) a = itemAt(dominators, a);
      else b = itemAt(dominators, b);
    }
    return a;
  }
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (let index = 1; index < predecessors.length; index++) {
      const reached = itemAt(predecessors, index).filter((other) => itemAt(dominators, other) >= 0);
      const dominator = reached.reduce(meeting);
      hasChanged ||= dominator !== dominators[index];
      dominators[index] = dominator;
    }
  }
  return dominators;
}

/** The blocks must be in flow order. A loop that a `goto` enters in its middle counts as none. */
export function placesIn(blocks: Block[]): (block: Block) => Place {
  const predecessors = predecessorsIn(blocks);
  const dominators = dominatorsOf(predecessors);
  const places = new Map<Block, Place>();
  const placeOf = (block: Block): Place => places.get(block) ?? { depth: 0 };
  function dominates(head: number, index: number): boolean {
    while (index > head) index = itemAt(dominators, index);
    return index === head;
  }
  for (const [head, sources] of predecessors.entries()) {
    const body = new Set(sources.filter((source) => dominates(head, source)));
    for (const index of body)
      if (index !== head) for (const other of itemAt(predecessors, index)) body.add(other);
    const beforeLoop = itemAt(blocks, itemAt(dominators, head));
    for (const index of body) {
      const block = itemAt(blocks, index);
      places.set(block, { depth: placeOf(block).depth + 1, beforeLoop });
    }
  }
  return placeOf;
}

/** An order in which each loop's blocks lie together. */
export function keepLoopsTogether(routine: Routine): void {
  const placeOf = placesIn(routine.blocks);
  routine.blocks = inFlowOrder(itemAt(routine.blocks, 0), ({ successors }) =>
    successors.toSorted((a, b) => placeOf(b).depth - placeOf(a).depth),
  );
}

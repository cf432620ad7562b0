// Who called whom in one call, how often, and for how many cycles.
import { Flow, JUMPED, JUMPED_INDIRECTLY, WENT_ON } from '../../../emulator/debugging/flow.ts';
import type { Program } from '../../../emulator/firmware/program.ts';
import { functionAt } from '../../../emulator/firmware/symbols.ts';
import { WHOLE_CALL } from '../../../emulator/tracing/window.ts';
import type { Work } from '../../workers/work.ts';

/** All the calls of one function that came by one chain of callers. */
export interface CallTree {
  name: string;
  count: number;
  /** From each call's first instruction through its return, so with those of its callees. */
  cycles: number;
  callees: CallTree[];
}

/** The outermost calls of these functions, at any depth. Calls within them are not counted again. */
export function callsTo(tree: CallTree, ...names: string[]): CallTree {
  const found = (node: CallTree): CallTree[] =>
    names.includes(node.name) ? [node] : node.callees.flatMap(found);
  const nodes = found(tree);
  return {
    name: names.join(', '),
    count: nodes.reduce((sum, { count }) => sum + count, 0),
    cycles: nodes.reduce((sum, { cycles }) => sum + cycles, 0),
    callees: nodes.flatMap(({ callees }) => callees),
  };
}

/** As `callsTo`, where finding none means that a function has been renamed or inlined. */
export function someCallsTo(tree: CallTree, ...names: string[]): CallTree {
  const calls = callsTo(tree, ...names);
  if (calls.count === 0) throw new Error(`${tree.name} never called ${calls.name}.`);
  return calls;
}

export function cyclesOfEach(tree: CallTree, ...names: string[]): number {
  const { cycles, count } = someCallsTo(tree, ...names);
  return cycles / count;
}

/** The way down from these calls, always into the callee with the most cycles, to the first that takes at most `most`. */
export function wayDownTo(most: number, { cycles, count, callees }: CallTree): string[] {
  const [heaviest] = callees.toSorted((a, b) => b.cycles - a.cycles);
  return cycles / count <= most || !heaviest ? [] : [heaviest.name, ...wayDownTo(most, heaviest)];
}

/**
 * Runs the call that has been started, and adds to `visited` each address that control is passed to.
 * Code that a function jumps into, with no call, counts as part of that function.
 */
export function* followCalls(
  { machine, firmware, currentCall }: Program,
  visited: Set<number>,
): Work<CallTree> {
  const names = new Map<number, string>();
  const root: CallTree = { name: currentCall, count: 1, cycles: 0, callees: [] };
  const stack: { node: CallTree; from: number; returnsTo: number }[] = [];

  function enter(address: number, from: number, returnsTo: number): void {
    const name = names.get(address) ?? functionAt(firmware, address)?.name ?? '(no name)';
    names.set(address, name);
    const { callees } = stack.at(-1)?.node ?? root;
    const node = callees.find((callee) => callee.name === name) ?? { name, count: 0, cycles: 0, callees: [] };
    if (node.count++ === 0) callees.push(node);
    stack.push({ node, from, returnsTo });
  }

  function arrive(address: number, cycle: number, exit: number): void {
    visited.add(address);
    const top = stack.at(-1);
    if (exit !== JUMPED && exit !== JUMPED_INDIRECTLY) enter(address, cycle, (exit >>> 0) - 1);
    else if (exit === JUMPED_INDIRECTLY && address === top?.returnsTo) {
      top.node.cycles += cycle - top.from;
      stack.pop();
    }
  }

  let lastExit: number = JUMPED;
  const flow = yield* Flow.open(machine, WHOLE_CALL);
  yield* flow.scan(WHOLE_CALL, (address, from, _, exit) => {
    if (lastExit !== WENT_ON) arrive(address, from, lastExit);
    lastExit = exit;
  });
  return { ...root, cycles: machine.cycles };
}

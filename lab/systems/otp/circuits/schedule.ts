// Orders the gates, and picks their instructions.
import type { Instruction } from './instructions.ts';
import type { Literal, Operation } from './inversions.ts';
import { type Move, Registers } from './registers.ts';

/** The code for one gate. Its addresses are wires. */
export interface Scheduled {
  instructions: Instruction[];
  /** An AND's operands, in its instruction's first and second register. */
  table?: [Literal, Literal];
}

/** Every gate loads its operands and stores its result. */
export function scheduleInOrder(operations: Operation[]): Scheduled[] {
  return operations.map(({ kind, operands, operands: [first, second], result }) =>
    kind === 'xor'
      ? {
          instructions: [
            { mnemonic: 'LOAD_A', address: first.wire },
            { mnemonic: 'XOR_A', address: second.wire },
            { mnemonic: 'STORE_A', address: result },
          ],
        }
      : {
          instructions: [
            { mnemonic: 'LOAD_A', address: first.wire },
            { mnemonic: 'LOAD_B', address: second.wire },
            { mnemonic: 'EVAL_AB' },
            { mnemonic: 'STORE_C', address: result },
          ],
          table: operands,
        },
  );
}

/** How many gates ahead of its turn one may go. More saves about 1% on AES, and slows the search. */
const REACH = 64;

/** An AND needs both operands in registers, so it gains more from going while one of them is there. */
const urgency = ({ operation, cost }: Move): number => (operation.kind === 'and' ? 0.5 : 0) - cost;

/**
 * Greedy: next comes the oldest gate, unless one that reads a register is cheaper. It starts with empty
 * registers, and leaves in the memory all that is still to be read. It counts down the `reads` of each wire.
 */
export function scheduleForRegisters(operations: Operation[], reads: Uint32Array): Scheduled[] {
  const registers = new Registers(reads);
  const waiting = new Uint8Array(reads.length);
  for (const { result } of operations) waiting[result] = 1;

  function follows({ operands: [a, b], result }: Operation): boolean {
    const isReady = waiting[result] === 1 && waiting[a.wire] === 0 && waiting[b.wire] === 0;
    return isReady && (registers.holds(a.wire) || registers.holds(b.wire));
  }

  const code: Scheduled[] = [];
  for (const [index, oldest] of operations.entries())
    while (waiting[oldest.result]) {
      let best = registers.cheapest(oldest);
      for (const operation of operations.slice(index + 1, index + REACH).filter(follows)) {
        const move = registers.cheapest(operation);
        if (urgency(move) > urgency(best)) best = move;
      }
      const { operation, first, second } = best;
      code.push({
        instructions: registers.make(best),
        table: operation.kind === 'and' ? [first, second] : undefined,
      });
      waiting[operation.result] = 0;
    }
  return [...code, { instructions: registers.flush() }];
}

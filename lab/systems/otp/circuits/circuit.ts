// A Boolean circuit. The input bits are the first wires, and each gate drives the next one.
import { itemAt } from '../../../../common/arrays.ts';
import type { Range } from '../../../../common/range.ts';

export type Wire = number;

export interface Gate {
  kind: 'xor' | 'and' | 'not';
  left: Wire;
  /** The same as `left` for a NOT. */
  right: Wire;
}

/** A value's first wire is its lowest bit. */
export interface Circuit {
  /** The bits of each input value. The first value is the sender's, and the others are the receiver's. */
  inputWidths: number[];
  /** Each reads only inputs and earlier gates. */
  gates: Gate[];
  outputs: Wire[][];
  /** The gates that drive these wires run together, where a scope can trigger on them. Without it, all do. */
  marked?: Range;
}

export function countGates({ gates }: Circuit): Record<Gate['kind'], number> {
  const counts = { and: 0, xor: 0, not: 0 };
  for (const { kind } of gates) counts[kind]++;
  return counts;
}

/** Runs the circuit in the clear, on a number for each input. */
export function evaluate({ inputWidths, gates, outputs }: Circuit, values: bigint[]): bigint[] {
  const bits = inputWidths.flatMap((width, index) =>
    Array.from(itemAt(values, index).toString(2).padStart(width, '0'), (digit) => digit === '1').reverse(),
  );
  for (const { kind, left, right } of gates) {
    const a = bits[left] === true;
    const b = bits[right] === true;
    if (kind === 'not') bits.push(!a);
    else bits.push(kind === 'and' ? a && b : a !== b);
  }
  return outputs.map((wires) =>
    wires.reduceRight((value, wire) => 2n * value + BigInt(itemAt(bits, wire)), 0n),
  );
}

/** The bits of each input of the built-in adder and comparator. */
export const SMALL_WIDTH = 4;

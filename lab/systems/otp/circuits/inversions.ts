// A NOT costs the evaluator nothing: the label stays, and only its meaning turns over. So NOTs move on through
// the XORs, into the next table or output, where the sender alone needs to know of them.
import { sumOf } from '../../../../common/arrays.ts';
import type { Circuit, Wire } from './circuit.ts';

export interface Literal {
  wire: Wire;
  inverted: boolean;
}

/** An XOR ignores its operands' inversions, which its readers have taken over. */
export interface Operation {
  kind: 'xor' | 'and';
  operands: [Literal, Literal];
  result: Wire;
}

/** Also leaves out the gates that no output depends on. Wires keep their numbers. */
export function withoutNots({ inputWidths, gates, outputs }: Circuit): {
  operations: Operation[];
  outputs: Literal[];
} {
  const inputCount = sumOf(inputWidths);
  const literals: Literal[] = [];
  const literalOf = (wire: Wire): Literal => literals[wire - inputCount] ?? { wire, inverted: false };
  const all: Operation[] = [];
  for (const { kind, left, right } of gates) {
    const a = literalOf(left);
    const b = literalOf(right);
    const result = inputCount + literals.length;
    if (kind === 'not') literals.push({ wire: a.wire, inverted: !a.inverted });
    else {
      literals.push({ wire: result, inverted: kind === 'xor' && a.inverted !== b.inverted });
      all.push({ kind, operands: [a, b], result });
    }
  }

  const ends = outputs.flat().map(literalOf);
  const needed = new Set(ends.map(({ wire }) => wire));
  for (const { operands, result } of all.toReversed())
    if (needed.has(result)) for (const { wire } of operands) needed.add(wire);
  return { operations: all.filter(({ result }) => needed.has(result)), outputs: ends };
}

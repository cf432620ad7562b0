// Makes a circuit gate by gate.
import { itemAt, sumOf, upTo } from '../../../../common/arrays.ts';
import type { Circuit, Gate, Wire } from './circuit.ts';

/** Each method returns the wire that its result is on. */
export class Builder {
  private readonly gates: Gate[] = [];
  private readonly inputCount: number;
  private marked?: Circuit['marked'];

  constructor(private readonly inputWidths: number[]) {
    this.inputCount = sumOf(inputWidths);
  }

  input(value: number): Wire[] {
    const first = sumOf(this.inputWidths.slice(0, value));
    return upTo(itemAt(this.inputWidths, value)).map((bit) => first + bit);
  }

  xor(...wires: Wire[]): Wire {
    return wires.reduce((left, right) => this.add({ kind: 'xor', left, right }));
  }

  and(left: Wire, right: Wire): Wire {
    return this.add({ kind: 'and', left, right });
  }

  not(wire: Wire): Wire {
    return this.add({ kind: 'not', left: wire, right: wire });
  }

  /** Any wire XOR itself is 0. */
  constant(value: boolean): Wire {
    const zero = this.xor(0, 0);
    return value ? this.not(zero) : zero;
  }

  /** A copy of another circuit, on these wires. Returns all its output wires. */
  include({ gates, outputs }: Circuit, inputs: Wire[]): Wire[] {
    const offset = this.inputCount + this.gates.length - inputs.length;
    const placed = (wire: Wire): Wire => inputs[wire] ?? wire + offset;
    for (const { kind, left, right } of gates) this.add({ kind, left: placed(left), right: placed(right) });
    return outputs.flat().map(placed);
  }

  /** Marks the gates that `build` adds. */
  mark<Result>(build: () => Result): Result {
    const from = this.inputCount + this.gates.length;
    const result = build();
    this.marked = { from, to: this.inputCount + this.gates.length };
    return result;
  }

  finish(outputs: Wire[][]): Circuit {
    return { inputWidths: this.inputWidths, gates: this.gates, outputs, marked: this.marked };
  }

  private add(gate: Gate): Wire {
    return this.inputCount + this.gates.push(gate) - 1;
  }
}

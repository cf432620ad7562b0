// Imports a circuit in Bristol Fashion. Its gates may come in any order.
import { sumOf } from '../../../../common/arrays.ts';
import { type Driver, mistake, readNetlist } from './bristol-lines.ts';
import { Builder } from './builder.ts';
import type { Circuit, Wire } from './circuit.ts';

function build(builder: Builder, kind: Driver['kind'], [left = 0, right = 0]: Wire[]): Wire {
  switch (kind) {
    case 'XOR':
      return builder.xor(left, right);
    case 'AND':
      return builder.and(left, right);
    case 'INV':
      return builder.not(left);
    case 'EQW':
      return left;
    case 'ZERO':
    case 'ONE':
      return builder.constant(kind === 'ONE');
  }
}

export function parseBristol(text: string): Circuit {
  const { inputWidths, outputWidths, wireCount, drivers, lines } = readNetlist(text);
  const inputCount = sumOf(inputWidths);
  const builder = new Builder(inputWidths);
  const built = new Map<number, Wire>();
  const ours = (wire: number): Wire | undefined => (wire < inputCount ? wire : built.get(wire));

  // Depth first, on a stack of our own, since a chain may be a million gates long.
  const begun = new Set<number>();
  for (const root of drivers) {
    const path = [root];
    for (let top = path.at(-1); top && !built.has(top[0]); top = path.at(-1)) {
      const [wire, { line, kind, operands }] = top;
      begun.add(wire);
      const missing = operands.find((operand) => ours(operand) === undefined);
      if (missing === undefined) {
        const wires = operands.map((operand) => ours(operand) as Wire);
        built.set(wire, build(builder, kind, wires));
        path.pop();
        continue;
      }
      const driver = drivers.get(missing);
      if (!driver) throw mistake(line, `wire ${missing} is read, but no gate sets it.`);
      if (begun.has(missing))
        throw mistake(line, `wire ${missing} depends on itself. A circuit may have no cycle.`);
      path.push([missing, driver]);
    }
  }

  // The outputs are the last wires.
  let next = wireCount - sumOf(outputWidths);
  function output(): Wire {
    const wire = ours(next);
    if (wire === undefined)
      throw mistake(
        lines.outputs,
        `the outputs are the last wires, but no gate sets wire ${next}. Check the count of wires, on line ${lines.counts}.`,
      );
    next++;
    return wire;
  }
  return builder.finish(outputWidths.map((width) => Array.from({ length: width }, output)));
}

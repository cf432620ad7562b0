// Random circuits, and a machine that runs compiled programs on plain bits.
import fc from 'fast-check';

/** Half of all operands are recent wires, as in real circuits. Some are equal, and some gates are unused. */
export const circuitsWithInputs = fc
  .record({
    inputWidths: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 }),
    steps: fc.array(fc.tuple(fc.constantFrom('xor', 'and', 'not'), fc.nat(), fc.nat()), {
      maxLength: 150,
      size: 'max',
    }),
    ends: fc.array(fc.array(fc.nat(), { minLength: 1, maxLength: 9 }), { minLength: 1, maxLength: 3 }),
    bits: fc.nat(2 ** 15 - 1),
  })
  .map(({ inputWidths, steps, ends, bits }) => {
    let wireCount = inputWidths.reduce((a, b) => a + b);
    const pick = (draw) => wireCount - 1 - ((draw >> 1) % (draw & 1 ? Math.min(4, wireCount) : wireCount));
    const gates = steps.map(([kind, a, b]) => {
      const gate = { kind, left: pick(a), right: pick(kind === 'not' ? a : b) };
      wireCount++;
      return gate;
    });
    return {
      circuit: { inputWidths, gates, outputs: ends.map((draws) => draws.map(pick)) },
      values: inputWidths.map((width, index) => BigInt((bits >> (5 * index)) % 2 ** width)),
    };
  });

const bitsOf = (value, width) =>
  Array.from({ length: width }, (_, bit) => Number((value >> BigInt(bit)) & 1n));

/** Throws on reading what was never written, and on an address outside the memory. */
export function runProgram({ instructions, slotCount, inversions }, { inputWidths, outputs }, values) {
  const places = new Map(inputWidths.flatMap((width, index) => bitsOf(values[index], width)).entries());
  const read = (place) => {
    if (!places.has(place)) throw new Error(`${place} is empty`);
    return places.get(place);
  };
  const tables = inversions.tables.values();
  const results = [];
  for (const { mnemonic, address } of instructions) {
    if (address >= slotCount) throw new Error(`${address} is outside the memory`);
    const [verb, [first, second] = []] = mnemonic.split('_');
    if (verb === 'LOAD') places.set(first, read(address));
    if (verb === 'STORE') places.set(address, read(first));
    if (verb === 'XOR') places.set(first, read(first) ^ read(second ?? address));
    if (verb === 'OUT') results.push(read(address) ^ inversions.outputs[results.length]);
    if (verb === 'EVAL') {
      const [a, b] = tables.next().value;
      places.set('C', (read(first) ^ a) & (read(second) ^ b));
    }
  }
  return outputs.map(({ length }) => BigInt(`0b${results.splice(0, length).reverse().join('')}`));
}

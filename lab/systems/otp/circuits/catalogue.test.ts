import { createCipheriv } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CIRCUITS } from './catalogue.ts';
import { countGates, evaluate } from './circuit.ts';

it.each([
  ['gate', 1, 1, (x, y) => x & y],
  ['adder', 4, 4, (x, y) => x + y],
  ['comparator', 4, 4, (x, y) => BigInt(x > y)],
])('%s is right on every input, with one AND a bit', (name, width, ands, expected) => {
  const circuit = CIRCUITS.get(name)();
  for (let x = 0n; x < 2 ** width; x++)
    for (let y = 0n; y < 2 ** width; y++) expect(evaluate(circuit, [x, y])).toEqual([expected(x, y)]);
  expect(countGates(circuit).and).toBe(ands);
});

describe.each([
  ['aes', 7200],
  ['aes-baseline', 12_000],
])('%s', (name, ands) => {
  const circuit = CIRCUITS.get(name)();
  const numberOf = (bytes) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);

  it(`has ${ands} ANDs`, () => expect(countGates(circuit).and).toBe(ands));

  it('equals node:crypto', () => {
    const blocks = fc.uint8Array({ minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(blocks, blocks, (key, block) => {
        const expected = createCipheriv('aes-128-ecb', key, null).update(block);
        expect(evaluate(circuit, [key, block].map(numberOf))).toEqual([numberOf(expected)]);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

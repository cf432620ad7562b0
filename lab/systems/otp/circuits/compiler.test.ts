import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { circuitsWithInputs, runProgram } from '../../../testing/circuits.ts';
import { Builder } from './builder.ts';
import { CIRCUITS } from './catalogue.ts';
import { countGates, evaluate } from './circuit.ts';
import { compile, sizeOf } from './compiler.ts';
import { formatInstruction } from './instructions.ts';

const BOTH = { cacheRegisters: true, reuseMemory: true };
const SETTINGS = [true, false].flatMap((cacheRegisters) =>
  [true, false].map((reuseMemory) => ({ cacheRegisters, reuseMemory })),
);

it.each(SETTINGS)('keeps the function of random circuits with %o', (settings) => {
  fc.assert(
    fc.property(circuitsWithInputs, fc.nat(60), fc.nat(60), ({ circuit: unmarked, values }, from, length) => {
      const circuit = { ...unmarked, marked: { from, to: from + length } };
      expect(runProgram(compile(circuit, settings), circuit, values)).toEqual(evaluate(circuit, values));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('spends nothing on a NOT or on an unused gate, and keeps a result in its register', () => {
  const builder = new Builder([1, 2]);
  builder.and(0, 1);
  const circuit = builder.finish([[builder.and(builder.not(builder.xor(1, 2)), 0)]]);
  const { instructions, inversions } = compile(circuit, BOTH);
  expect(instructions.map(formatInstruction)).toEqual([
    'LOAD_A 1',
    'XOR_A 2',
    'LOAD_B 0',
    'EVAL_AB',
    'STORE_C 0',
    'OUT 0',
  ]);
  expect(inversions).toEqual({ tables: [[true, false]], outputs: [false] });
});

describe('AES', () => {
  const circuit = CIRCUITS.get('aes')();
  const [best, withoutReuse, withoutCaching, plain] = SETTINGS.map((settings) => compile(circuit, settings));

  it('gives FIPS 197’s example under every setting', () => {
    const values = [0x000102030405060708090a0b0c0d0e0fn, 0x00112233445566778899aabbccddeeffn];
    for (const program of [best, withoutReuse, withoutCaching, plain])
      expect(runProgram(program, circuit, values)).toEqual([0x69c4e0d86a7b0430d8cdb78070b4c55an]);
  });

  it('needs fewer instructions than the paper’s, and under 1,000 labels', () => {
    const { instructions, labels, tableBytes } = sizeOf(best);
    expect(instructions).toBeLessThan(73_583);
    expect(labels).toBeLessThan(1000);
    expect(tableBytes).toBeLessThanOrEqual(338 * 1024);
  });

  it('owes each of those to its own switch', () => {
    expect(sizeOf(withoutCaching).instructions).toBeGreaterThan(73_583);
    expect(sizeOf(withoutReuse).labels).toBe(256 + sizeOf(best).writes);
  });

  it('costs what the paper’s baseline does for each gate, with both off', () => {
    const { and, xor } = countGates(circuit);
    expect(sizeOf(plain)).toMatchObject({
      instructions: 4 * and + 3 * xor + 128,
      reads: 2 * (and + xor) + 128,
      writes: and + xor,
      labels: 256 + and + xor,
    });
  });
});

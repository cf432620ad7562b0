import { readFileSync } from 'node:fs';
import { mod } from '@noble/curves/abstract/modular.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { load } from '../../../emulator/testing/harness.ts';
import { runCall } from '../../../emulator/tracing/recorder.ts';
import { finish, numberOf, PRIME } from '../../testing/p256.ts';

/** Words that start, stop and pass on carries. */
const word = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(0n, 1n, 2n ** 31n, 2n ** 32n - 2n, 2n ** 32n - 1n) },
  fc.bigInt(0n, 2n ** 32n - 1n),
);
const join = (words) => words.reduce((total, each) => (total << 32n) | each);
const number = (length) => fc.array(word, { minLength: length, maxLength: length }).map(join);
const element = number(8).map((value) => value % PRIME);

const ELEMENTS = [
  0n,
  1n,
  2n,
  2n ** 96n,
  2n ** 255n,
  2n ** 256n - PRIME,
  PRIME / 2n,
  PRIME / 2n + 1n,
  PRIME - 2n,
  PRIME - 1n,
];
const PAIRS = ELEMENTS.flatMap((a) => ELEMENTS.map((b) => [a, b]));

/** Each of the high words all zeros or all ones, which gives the largest and the least carries. */
const EXTREMES = Array.from({ length: 512 }, (_, pattern) => [
  join(Array.from({ length: 16 }, (_, index) => ((pattern >> Math.min(index, 8)) & 1 ? 2n ** 32n - 1n : 0n))),
]);
const NEAR_MULTIPLES = [1n, 2n, 5n, PRIME].flatMap((times) =>
  [-1n, 0n, 1n].map((offset) => [times * PRIME + offset]),
);

describe.each(CPUS)('the field on the %s', (cpu) => {
  it.each([
    ['field_add', (a, b) => a + b, [number(8), element], PAIRS],
    ['field_subtract', (a, b) => a - b, [element, element], PAIRS],
    ['field_multiply', (a, b) => a * b, [element, element], PAIRS],
    ['field_square', (a) => a * a, [element], ELEMENTS.map((a) => [a])],
    ['field_reduce', (a) => a, [number(16)], [...EXTREMES, ...NEAR_MULTIPLES]],
  ])('%s matches BigInt, in a constant time', async (name, reference, operands, examples) => {
    const program = await load(readFileSync(`build/ecc/${cpu}.elf`), {
      cpu,
      call: `${name}(out:32, input:64, input:64)`,
    });
    const times = new Set();
    const matches = fc.property(...operands, (a, b = 0n) => {
      const result = new Uint8Array(32);
      program.fill('input', fromHex(((b << 512n) | a).toString(16).padStart(256, '0'), '').reverse());
      program.start(0);
      times.add(finish(runCall(program, 10_000)).cycles);
      program.collect('out', result);
      expect(numberOf(result.reverse())).toBe(mod(reference(a, b), PRIME));
    });
    fc.assert(matches, { seed: 1, numRuns: examples.length + 500, examples });
    expect(times.size).toBe(1);
  });
});

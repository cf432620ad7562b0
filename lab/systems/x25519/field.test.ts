import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CPUS } from '../../../emulator/machine.ts';
import { carryProne, openRoutine } from '../../testing/routines.ts';

const P = 2n ** 255n - 19n;
const EDGES = [0n, P, 2n ** 255n, 2n * P, 2n ** 256n - 2n].flatMap((edge) => [edge, edge + 1n]);
const element = fc.oneof(
  { arbitrary: carryProne, weight: 3 },
  fc
    .tuple(fc.constantFrom(...EDGES), fc.bigInt(-40n, 40n))
    .map(([edge, offset]) => mod(edge + offset, 2n ** 256n)),
);
const examples = EDGES.flatMap((a) => EDGES.map((b) => [a, b]));

const reduced = ({ value }) => value % P;
const ONE = 'out:32, input:32';
const TWO = 'out:32, input:32, input:32';

describe.each(CPUS)('the field of X25519 on the %s', (cpu) => {
  it.each([
    [`f25519_add(${TWO})`, (a, b) => a + b],
    [`f25519_subtract(${TWO})`, (a, b) => a - b],
    [`f25519_add_multiple(${TWO}, 32767)`, (a, b) => a + 32767n * b],
    [`f25519_add_a24_times(${TWO})`, (a, b) => a + 121665n * b],
    [`f25519_multiply(${TWO})`, (a, b) => a * b],
    [`f25519_square(${ONE})`, (a) => a * a],
    [`f25519_store(${ONE})`, (a) => a, ({ value }) => value],
    ['f25519_is_zero(input:32)', (a) => BigInt(a % P === 0n), ({ returned }) => BigInt(returned)],
  ])('%s equals BigInt, in a constant time', async (call, expected, read = reduced) => {
    const run = await openRoutine('ecc', cpu, call, 32);
    const times = new Set();
    const matches = fc.property(element, element, (a, b) => {
      const result = run(a, b);
      expect(read(result)).toBe(mod(expected(a, b), P));
      times.add(result.cycles);
    });
    fc.assert(matches, { seed: 1, numRuns: cpu === 'm0' ? 1500 : 200, examples });
    expect(times.size).toBe(1);
  });

  it.each([
    ['f25519_invert', (a) => (a % P === 0n ? 0n : invert(a, P))],
    ['f25519_legendre', (a) => pow(a % P, (P - 1n) / 2n, P)],
  ])('%s equals BigInt', async (name, expected) => {
    const run = await openRoutine('ecc', cpu, `${name}(${ONE})`, 32);
    for (const a of [...EDGES, ...fc.sample(element, { seed: 1, numRuns: 10 })])
      expect(reduced(run(a))).toBe(expected(a));
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { platform } from '#platform';
import { parseCall } from '../../../emulator/firmware/call.ts';
import { parseElf } from '../../../emulator/firmware/elf.ts';
import { Program } from '../../../emulator/firmware/program.ts';
import { CPUS, Machine } from '../../../emulator/machine.ts';
import assembly from '../../../wasm/crypto/x448/field-m4.S?raw';
import { elementOf, fromElement, P, toElement, X448 } from '../../../wasm/crypto/x448/x448.ts';
import { loadModule } from '../../platform/binaries.ts';
import { encode, runUntilStop } from '../../testing/x448.ts';

const W = 2n ** 224n;
const TOP = 2n ** 448n;
const LARGEST_FACTOR = 2 ** 31 - 1;

/** The contract of field.h: p is added or subtracted only as often as it takes to fit. */
function fit(value) {
  if (value < 0n) return ((value % P) + P) % P;
  return value < TOP ? value : value - ((value - TOP) / P + 1n) * P;
}

/** In `args`, A and B stand for the operands and OUT for each result. */
const OPERATIONS = [
  { name: 'multiply', args: 'OUT, A, B', exact: (a, b) => [a * b], host: (x, a, b) => [x.multiply(a, b)] },
  { name: 'square', args: 'OUT, A', exact: (a) => [a * a], host: (x, a) => [x.square(a)] },
  { name: 'subtract', args: 'OUT, A, B', exact: (a, b) => [a - b], host: (x, a, b) => [x.subtract(a, b)] },
  {
    name: 'add_subtract',
    args: 'OUT, OUT, A, B',
    exact: (a, b) => [a + b, a - b],
    host: (x, a, b) => Object.values(x.addSubtract(a, b)),
  },
  ...[1, 39081, LARGEST_FACTOR].map((factor) => ({
    name: 'add_multiple',
    args: `OUT, A, B, ${factor}`,
    exact: (a, b) => [a + BigInt(factor) * b],
    host: (x, a, b) => [x.addMultiple(a, b, factor)],
  })),
];

/** Every pair of these halves, so that carries run the whole way and folds overflow a second time. */
const HALVES = [0n, 1n, 2n, 2n ** 32n - 1n, W / 2n, W - 2n ** 32n, W - 2n, W - 1n];
const EDGES = HALVES.flatMap((high) => HALVES.map((low) => high * W + low));

const limb = fc.oneof(fc.constantFrom(0, 1, 2 ** 31, 2 ** 32 - 2, 2 ** 32 - 1), fc.nat(2 ** 32 - 1));
const ragged = fc
  .array(limb, { minLength: 14, maxLength: 14 })
  .map((limbs) => fromElement(Uint32Array.from(limbs)));

function power(base, exponent) {
  if (exponent === 0n) return 1n;
  return (power((base * base) % P, exponent / 2n) * (exponent % 2n ? base : 1n)) % P;
}

/** Operands whose product or square is congruent to an edge, which chance would never give. */
const AIMED = fc.sample(ragged, { seed: 2, numRuns: 4 }).flatMap((a) => {
  const inverse = power(a, P - 2n);
  return EDGES.map((edge) => [a, (edge * inverse) % P]);
});
const ROOTS = EDGES.map((edge) => [power(edge, (P + 1n) / 4n), 0n]);

const PAIRS = [
  ...EDGES.flatMap((a) => EDGES.map((b) => [a, b])),
  ...AIMED,
  ...ROOTS,
  ...fc.sample(fc.tuple(ragged, ragged), { seed: 1, numRuns: 1000 }),
];

/** The first pair that `compute` gets wrong. */
function firstMistake(exact, compute) {
  return PAIRS.find(([a, b]) => String(compute(a, b)) !== String(exact(a, b).map(fit)));
}

describe.each([['m4', 'm4'], ...CPUS.map((cpu) => ['portable', cpu])])(
  '%s_* on the %s',
  async (prefix, cpu) => {
    const call = ({ name, args }) =>
      parseCall(
        `${prefix}_${name}(${args.replaceAll('OUT', 'out:56').replace('A', 'key:56').replace('B', 'input:56')})`,
      );
    const firmware = parseElf(await platform.readBinary(`x448/${cpu}.elf`));

    it.each(OPERATIONS)(
      '$name with $args gives BigInt’s limbs on carry edge cases, in one time',
      async (operation) => {
        const machine = await Machine.open(await loadModule('emulator'), cpu);
        const program = new Program(machine, firmware, [call(operation)]);
        const times = new Set();
        const compute = (a, b) => {
          program.fill('key', encode(a));
          program.fill('input', encode(b));
          program.start(0);
          if (runUntilStop(machine) !== 'returned') return null;
          times.add(machine.cycles);
          const out = new Uint8Array(112);
          program.collect('out', out);
          return operation
            .exact(a, b)
            .map((_, index) => fromElement(elementOf(out.subarray(56 * index, 56 * index + 56))));
        };
        expect(firstMistake(operation.exact, compute)).toBeUndefined();
        expect(times.size).toBe(1);
        if (prefix === 'm4')
          expect(assembly).toContain(`Cycles:   ${machine.cycles} */\nroutine m4_${operation.name}\n`);
      },
    );
  },
);

describe('the build for the host', { tags: 'core' }, async () => {
  const x448 = new X448(await loadModule('x448/core'));

  it.each(OPERATIONS)(
    '$name with $args gives BigInt’s limbs on carry edge cases, in place',
    ({ exact, host }) => {
      const compute = (a, b) => host(x448, toElement(a), toElement(b)).map(fromElement);
      expect(firstMistake(exact, compute)).toBeUndefined();
    },
  );
});

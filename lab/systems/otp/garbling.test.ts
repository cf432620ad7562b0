/** @module-tag core */
import { createCipheriv, createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { circuitsWithInputs } from '../../testing/circuits.ts';
import { designFor, evaluateOnHost, garblingOf, otp, seedOf } from '../../testing/otp.ts';
import { evaluate } from './circuits/circuit.ts';
import { OPTIMIZED } from './circuits/compiler.ts';
import { designOf } from './design.ts';
import { evaluateOnDevice, loadEvaluator } from './evaluation.ts';
import { Garbling } from './garbling.ts';
import { HOLD_OFFS } from './parameters.ts';
import { joinValues, runGarbled, splitValues } from './round-trip.ts';
import { tampered } from './tampering.ts';
import { transcribe } from './transcript.ts';

const blocks = fc.uint8Array({ minLength: 16, maxLength: 16 });
const filled = (byte) => new Uint8Array(16).fill(byte);

it('garbles the known table', () => {
  const { zero, table } = otp.garbleTable(filled(0x11), filled(0x22), filled(0xa5), 0);
  expect(toHex(zero)).toBe('654bd51c6aebadca062da937209b21a8');
  expect(toHex(table).match(/.{32}/g)).toEqual([
    'eea96aa2c2cef3cc8d6763b755818095',
    'c37d266f7c49392ff947fb23f6be534e',
    'c1c7986d66645aec55f8ca7a96e9124e',
  ]);
});

it('hashes as node:crypto does', () => {
  fc.assert(
    fc.property(blocks, blocks, fc.nat(), (label, key, number) => {
      const message = Uint8Array.of(1, ...label, ...key, ...new Uint8Array(Uint32Array.of(number).buffer));
      expect(toHex(otp.hashOutput(label, key, number))).toBe(
        createHash('sha256').update(message).digest('hex').slice(0, 32),
      );
    }),
    { seed: 1 },
  );
});

describe('a random circuit gives its plain result', () => {
  it.each(HOLD_OFFS)('on the host, with the hold-off "%s"', (holdOff) => {
    fc.assert(
      fc.property(circuitsWithInputs, fc.nat(), ({ circuit, values }, seed) => {
        const { inputWidths, outputs } = circuit;
        const [x, y] = [[0, 1], [1]].map((part) =>
          joinValues(values.slice(...part), inputWidths.slice(...part)),
        );
        const garbling = new Garbling(otp, designOf(circuit, OPTIMIZED, holdOff), x, seedOf(seed));
        const { output, labels } = evaluateOnHost(otp, garbling.issue(), y);
        expect(
          splitValues(
            output,
            outputs.map(({ length }) => length),
          ),
        ).toEqual(evaluate(circuit, values));
        expect(garbling.accepts(output, labels)).toBe(true);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each(CPUS)('on the %s', async (cpu) => {
    await fc.assert(
      fc.asyncProperty(circuitsWithInputs, async ({ circuit, values }) => {
        expect((await runGarbled(circuit, OPTIMIZED, values, seedOf(2), cpu)).outputs).toEqual(
          evaluate(circuit, values),
        );
      }),
      { seed: 1, numRuns: 5 },
    );
  });
});

it('garbled AES equals node:crypto, on the host and within 25 million cycles on the M4', async () => {
  const design = designFor('aes');
  const evaluator = await loadEvaluator(design, 'm4');
  const times = new Set();
  fc.assert(
    fc.property(blocks, blocks, fc.nat(), (key, block, seed) => {
      const garbling = new Garbling(otp, design, key, seedOf(seed));
      const here = evaluateOnHost(otp, garbling.issue(), block);
      const there = evaluateOnDevice(evaluator, garbling.issue(), block);
      expect(toHex(here.output)).toBe(createCipheriv('aes-128-ecb', key, null).update(block).toString('hex'));
      expect(there).toMatchObject(here);
      expect(garbling.accepts(there.output, there.labels)).toBe(true);
      times.add(there.cycles);
    }),
    { seed: 1, numRuns: 5 },
  );
  expect(times.size).toBe(1);
  expect([...times][0]).toBeLessThanOrEqual(25e6);
});

describe('tampering with the adder', () => {
  const design = designFor('adder');
  const y = Uint8Array.of(6);
  const upTo = (length) => Array.from({ length }, (_, index) => index);
  const garbling = garblingOf(design, 11);
  const outcomeOf = (change) => {
    const { status, output, labels } = evaluateOnHost(otp, tampered(garbling.issue(), change), y);
    return `${status} ${output[0]} ${garbling.accepts(output, labels)}`;
  };

  it('fails on any flipped bit of a used row, and is unmoved by one of another', () => {
    const tables = transcribe(otp, garbling, y).wires.flatMap(({ table }) => table ?? []);
    expect(tables.some(({ used }) => used > 0)).toBe(true);
    for (const { number, used } of tables)
      for (const row of [1, 2, 3]) {
        const outcomes = new Set(upTo(128).map((bit) => outcomeOf({ kind: 'row', table: number, row, bit })));
        expect([...outcomes]).toEqual([row === used ? 'unknown-label 0 false' : 'evaluated 17 true']);
      }
  });

  it('fails on any flipped bit of a label', () => {
    const outcomes = upTo(4 * 128).map((at) => outcomeOf({ kind: 'label', wire: at >> 7, bit: at & 127 }));
    expect([...new Set(outcomes)]).toEqual(['unknown-label 0 false']);
  });

  it('gives a wrong sum with exchanged hashes, which the sender refuses', () => {
    for (const output of upTo(5))
      expect(outcomeOf({ kind: 'hashes', output })).toBe(`evaluated ${17 ^ (1 << output)} false`);
  });

  it('is not hidden from the sender by keeping that output’s label back', () => {
    const { output, labels } = evaluateOnHost(
      otp,
      tampered(garbling.issue(), { kind: 'hashes', output: 0 }),
      y,
    );
    expect(garbling.accepts(output, new Array(1).concat(labels.slice(1)))).toBe(false);
  });

  it('refuses a program that reaches outside its memory', () => {
    const token = garbling.issue();
    const words = design.words.with(0, design.program.slotCount);
    expect(evaluateOnHost(otp, { ...token, design: { ...design, words } }, y).status).toBe('bad-program');
  });
});

it.each(['adder', 'comparator'])('the story of the %s ends as the evaluator does', (name) => {
  const design = designFor(name);
  const changes = [undefined, { kind: 'row', table: 1, row: 2, bit: 9 }, { kind: 'hashes', output: 0 }];
  fc.assert(
    fc.property(fc.nat(15), fc.nat(15), fc.nat(), fc.constantFrom(...changes), (x, y, seed, change) => {
      const garbling = garblingOf(design, x, seed);
      const token = change ? tampered(garbling.issue(), change) : garbling.issue();
      const { status, output, labels } = evaluateOnHost(otp, token, Uint8Array.of(y));
      const { result, wires } = transcribe(otp, garbling, Uint8Array.of(y), change);
      expect(result).toEqual(
        status === 'evaluated' ? { value: output[0], accepted: garbling.accepts(output, labels) } : null,
      );
      for (const { table, value } of change ? [] : wires.filter((wire) => wire.table)) {
        const [a, b] = table.rows[table.used].values;
        expect(value).toBe(a & b);
      }
    }),
    { seed: 1 },
  );
});

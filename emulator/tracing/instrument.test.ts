import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { load, only, record, trace } from '../testing/harness.ts';
import { MODELS } from './models.ts';

const SILENT = { ...only('weight'), terms: [] };
const LOOP = '1: subs r0, #1; bne 1b; bx lr';
const keyOf = (number) => createHash('sha256').update(String(number)).digest().subarray(0, 16);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** In standard errors, for two series of standard normal values. */
function correlationScore(left, right, lag = 0) {
  let sum = 0;
  for (let index = lag; index < left.length; index++) sum += left[index] * right[index - lag];
  return Math.abs(sum) / Math.sqrt(left.length - lag);
}

describe('noise', () => {
  let program, values;
  const noiseOf = (noiseKey) =>
    record(program, { model: SILENT, noise: 3, noiseKey }).samples.map((sample) => sample / 3);
  beforeAll(async () => {
    program = await load(LOOP, { call: 'main(700000)' });
    values = noiseOf(keyOf(0));
  });

  it('has the moments and tails of a Gaussian', () => {
    const error = 5 / Math.sqrt(values.length);
    const moment = (power) => mean(values.map((value) => value ** power));
    expect(Math.abs(moment(1))).toBeLessThan(error);
    expect(Math.abs(moment(2) - 1)).toBeLessThan(error * Math.sqrt(2));
    expect(Math.abs(moment(3))).toBeLessThan(error * Math.sqrt(15));
    expect(Math.abs(moment(4) - 3)).toBeLessThan(error * Math.sqrt(96));
    expect(Math.abs(mean(values.map((value) => Number(Math.abs(value) > 3))) - 0.0027)).toBeLessThan(
      error * Math.sqrt(0.0027),
    );
  });

  it('has no correlation with itself, nor have its squares, at short lags or at any power of two', () => {
    const squares = values.map((value) => (value * value - 1) / Math.SQRT2);
    const lags = [
      ...Array.from({ length: 40 }, (_, index) => index + 1),
      ...Array.from({ length: 15 }, (_, index) => 64 << index),
    ];
    for (const lag of lags) {
      expect(correlationScore(values, values, lag), `lag ${lag}`).toBeLessThan(5);
      expect(correlationScore(squares, squares, lag), `squares, lag ${lag}`).toBeLessThan(5);
    }
  });

  it('never repeats a stretch', () => {
    const stretches = new Set();
    for (let index = 0; index < 500_000; index++) stretches.add(values.slice(index, index + 8).join());
    expect(stretches.size).toBe(500_000);
  });

  it('is the same for the same key, and unrelated for another', () => {
    const first = noiseOf(keyOf(5));
    expect(noiseOf(keyOf(5))).toEqual(first);
    for (const other of [1, 6, 9, 14]) expect(correlationScore(first, noiseOf(keyOf(other)))).toBeLessThan(5);
  });

  it('is not clipped at the greatest setting', async () => {
    for (const model of Object.values(MODELS)) {
      const { samples } = await trace(LOOP, { call: 'main(30000)', model, noise: 1000 });
      expect(Math.sqrt(mean(samples.map((sample) => sample ** 2))) / 1000).toBeCloseTo(1, 1);
    }
  });
});

describe('the filter', () => {
  const model = { ...only('weight'), pulse: [8, 4, 2, 1], steps: 15 };

  it('spreads a pulse over four cycles, halving it in each', async () => {
    const { samples } = await trace('nop; movw r1, #0x7fff; .rept 4; nop; .endr; bx lr', { model });
    expect(samples.slice(0, 6)).toEqual([0, 8, 4, 2, 1, 0]);
  });

  it('runs on unbroken through a long trace', async () => {
    const options = { call: 'main(30000)' };
    const { samples: raw } = await trace(LOOP, { ...options, model: only('weight') });
    const expected = raw.map(
      (_, at) => [8, 4, 2, 1].reduce((sum, tap, back) => sum + tap * raw[Math.max(0, at - back)], 0) / 15,
    );
    expect((await trace(LOOP, { ...options, model })).samples).toEqual(expected);
  });
});

it('bench quantises to quarters of a bit', async () => {
  const { samples } = await trace(LOOP, { call: 'main(300)', model: MODELS.bench, noise: 2 });
  expect(new Set(samples.map((sample) => Math.abs(sample) % 1))).toEqual(new Set([0, 0.25, 0.5, 0.75]));
});

it('a late trigger shifts the trace and keeps its length', async () => {
  const program = await load(LOOP, { call: 'main(9)' });
  const { samples } = record(program);
  const { idle } = MODELS.weight.bases;
  expect(record(program, { lateness: 2 }).samples).toEqual([...samples.slice(2), idle, idle]);
  expect(record(program, { lateness: 1000 }).samples).toEqual(samples.map(() => idle));
});

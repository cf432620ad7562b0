import { expect, it } from 'vitest';
import { upTo } from '../../common/arrays.ts';
import { MODELS } from '../../emulator/tracing/models.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { weightOfWord } from '../../lab/statistics/limbs.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { hashOf, labelOf, resultLabelOf, rowOf, TABLE } from './garbled-and.ts';
import { attackFirstByte, meanTraceOf, pilesOf, record, shiftsOf } from './measured.ts';
import { CURVE_43, G, ORDER, pair, Q } from './pairing.ts';
import * as real from './real-curve.ts';
import { add, BASE_23, CURVE_23, ladderOf, multiply, pointsOf } from './small-curve.ts';

it('sums of real points stay on their own curve, in any order', () => {
  for (const b of [2.25, 3, 11]) {
    const [first, second, third] = [-1.5, 0.2, 2].map((x) => real.pointAt(x, b));
    const left = real.add(real.add(first, second), third);
    expect(real.add(first, real.add(second, third))).toEqual(left.map((each) => expect.closeTo(each, 6)));
    for (const point of [left, real.add(third, third), ...real.outlineOf(b, 3)])
      expect(real.bOf(point)).toBeCloseTo(b, 6);
  }
  expect(real.bOf(real.P)).toBe(real.B);
});

it('the points modulo 23 are a group, with the primer’s doubling', () => {
  const points = [null, ...pointsOf(CURVE_23)];
  const plus = (first, second) => add(CURVE_23, first, second);
  expect(plus(BASE_23, BASE_23)).toEqual([21, 22]);
  for (const first of points) {
    expect(multiply(CURVE_23, points.length, first)).toBeNull();
    for (const second of points) {
      expect(points).toContainEqual(plus(first, second));
      expect(plus(plus(first, second), BASE_23)).toEqual(plus(first, plus(second, BASE_23)));
    }
  }
});

it('the ladder ends on its key, and one more', () => {
  for (const key of upTo(32))
    expect(ladderOf([...key.toString(2)].map(Number)).at(-1)).toEqual([key, key + 1]);
});

it('the pairing is bilinear, and not always 1', () => {
  expect(pointsOf(CURVE_43)).toEqual(expect.arrayContaining([G, Q]));
  const base = BigInt(pair(G, Q));
  expect(base).not.toBe(1n);
  for (const a of upTo(ORDER + 1))
    for (const b of upTo(ORDER + 1))
      expect(pair(multiply(CURVE_43, a, G), multiply(CURVE_43, b, Q))).toBe(
        Number(base ** BigInt(a * b) % 43n),
      );
});

it('two labels open one row of the table, which holds the label of their AND', () => {
  for (const x of [0, 1])
    for (const y of [0, 1]) {
      const held = [labelOf('x', x), labelOf('y', y)];
      const opened = TABLE.map((row) => row ^ hashOf(...held));
      expect(opened[rowOf(...held)]).toBe(resultLabelOf(x & y));
      expect(opened.filter((label) => [0, 1].map(resultLabelOf).includes(label))).toHaveLength(1);
    }
});

it('row 00 of the garbled table is all zeros, as on the device', () => {
  expect(TABLE[0]).toBe(0);
});

it('the best guess is the true key byte, whose piles are one bit apart', () =>
  withJob(1, async (job) => {
    for (const seed of [1, 2, 3]) {
      const attack = await attackFirstByte(job, seed, seed === 1 ? 1000 : 200);
      expect(attack.best).toBe(trueKey(experimentOn({ device: 'aes/plain', seed }))[0]);
      const [zeros, ones] = pilesOf(attack, attack.best, 1000).map(
        (pile) => meanTraceOf(pile)[attack.sample],
      );
      expect(Math.abs(ones - zeros - 1)).toBeLessThan(0.5);
    }
  }));

it('without noise, a load’s sample is its base and the ones of its byte', () =>
  withJob(1, async (job) => {
    const { measured, outputs, best } = await attackFirstByte(job, 1, 100, 0);
    expect(measured).toEqual(outputs[best].map((byte) => MODELS.weight.bases.load + weightOfWord(byte)));
  }));

it('the shifts found in noisy traces of random inputs make clean traces of one input equal', () =>
  withJob(1, async (job) => {
    const settings = { traces: 5, jitter: 60 };
    const shifts = shiftsOf((await record(job, 'aes/plain', { ...settings, noise: 1 })).traces, 60);
    const { traces } = await record(job, 'aes/plain', { ...settings, noise: 0, inputs: 'fixed' });
    const aligned = traces.map((trace, index) => trace.slice(100 + shifts[index], 300 + shifts[index]));
    expect(new Set(shifts).size).toBeGreaterThan(1);
    for (const trace of aligned) expect(trace).toEqual(aligned[0]);
  }));

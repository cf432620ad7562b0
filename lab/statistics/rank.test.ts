import fc from 'fast-check';
import { expect, it } from 'vitest';
import { estimateRank } from './rank.ts';

const sumsOf = (parts) =>
  parts.reduce((sums, part) => sums.flatMap((sum) => part.map((value) => sum + value)), [0]);
const estimate = (parts, truth) =>
  estimateRank(
    parts.map((part) => Float64Array.from(part)),
    truth,
  );

it('bounds the rank that listing every key gives, ties included', () => {
  const part = fc.array(fc.integer({ min: -300, max: 300 }), { minLength: 2, maxLength: 9 });
  const bounds = fc.property(fc.array(fc.tuple(part, fc.nat()), { minLength: 1, maxLength: 4 }), (drawn) => {
    const parts = drawn.map(([values]) => values);
    const truth = drawn.map(([values, at]) => at % values.length);
    const own = parts.reduce((sum, values, index) => sum + values[truth[index]], 0);
    const sums = sumsOf(parts);
    const { low, high } = estimate(parts, truth);
    expect(low).toBeLessThanOrEqual(Math.log2(1 + sums.filter((sum) => sum > own).length));
    expect(high).toBeGreaterThanOrEqual(Math.log2(sums.filter((sum) => sum >= own).length));
  });
  fc.assert(bounds, { seed: 1, numRuns: 300 });
});

it('is within a tenth of a bit among a million keys', () => {
  const parts = [1, 2, 3, 4].map((part) =>
    Array.from({ length: 32 }, (_, guess) => Math.sin(part * 100 + guess * guess)),
  );
  const own = parts.reduce((sum, values) => sum + values[5], 0);
  const exact = Math.log2(sumsOf(parts).filter((sum) => sum >= own).length);
  const { low, high } = estimate(parts, [5, 5, 5, 5]);
  expect([exact - low, high - exact].map((gap) => gap >= 0 && gap < 0.1)).toEqual([true, true]);
});

it('puts the best key first, and knows nothing when all keys tie', () => {
  expect(
    estimate(
      [
        [3, 1],
        [0, 2],
      ],
      [0, 1],
    ),
  ).toEqual({ low: 0, high: 0 });
  expect(estimate(Array(16).fill(Array(256).fill(0)), Array(16).fill(7))).toEqual({ low: 0, high: 128 });
});

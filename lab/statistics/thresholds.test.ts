import { expect, it } from 'vitest';
import { correlationNoiseBand, normalTail, tThreshold } from './thresholds.ts';

/** The chance that a correlation of unrelated normal values passes this size, by integrating its density. */
function chanceOfCorrelation(size, traceCount) {
  const area = (from) => {
    const step = (1 - from) / 100_000;
    let sum = 0;
    for (let r = from + step / 2; r < 1; r += step) sum += step * (1 - r * r) ** ((traceCount - 4) / 2);
    return sum;
  };
  return area(size) / area(0);
}

it('gives the normal distribution’s own quantiles', () => {
  expect(normalTail(1e-3)).toBeCloseTo(3.290_527, 5);
  expect(normalTail(1e-9)).toBeCloseTo(6.109_41, 5);
});

it('limits t to 4.5 for one sample, and to more for long traces or few', () => {
  expect(tThreshold(1, 1e6)).toBe(4.5);
  expect(tThreshold(1e4, 1e6)).toBeCloseTo(6.11, 2);
  // Student's t with 10 degrees of freedom exceeds 8.15 once in 100,000 times.
  expect(tThreshold(1, 11) / 8.15).toBeCloseTo(1, 1);
});

it.each([
  [256, 30],
  [256_000, 200],
  [1e7, 10_000],
])('one of %d correlations over %d traces leaves the noise band once in 1,000 times', (count, traces) => {
  expect(1000 * count * chanceOfCorrelation(correlationNoiseBand(count, traces), traces)).toBeCloseTo(1, 1);
});

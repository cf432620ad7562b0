// Each kernel against its naive twin: two passes in float64.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Correlation, Covariance, Welch } from './kernels.ts';
import { centred, column, dot, mean, pearson, productsT } from './testing/naive.ts';

const kernels = new WebAssembly.Module(readFileSync('build/analysis.wasm'));

function welch(values, groups, order) {
  if (order === 2) return productsT(values, values, groups);
  const [fixed, random] = [0, 1].map((group) => {
    const own = values.filter((_, index) => groups[index] === group);
    return { value: mean(own), error: dot(centred(own), centred(own)) / (own.length - 1) / own.length };
  });
  return (fixed.value - random.value) / Math.sqrt(fixed.error + random.error) || 0;
}

/** Feeds rows, which may differ in length, in batches of `size`. */
function feed(statistic, rows, labels, size, Type = Float64Array) {
  for (let from = 0; from < rows.length; from += size) {
    const batch = rows.slice(from, from + size);
    const width = Math.max(...batch.map(({ length }) => length));
    const samples = new Type(batch.length * width);
    for (const [index, row] of batch.entries()) samples.set(row, index * width);
    statistic.add(
      { samples, count: batch.length, width },
      Uint8Array.from(labels.slice(from, from + size).flat()),
    );
  }
  return statistic;
}

function generator(seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 0x7fff_ffff) / 0x7fff_ffff;
}

/** Traces with a little of their first label in them. */
function randomSet({ seed, count, width, Type, ragged, offset = 0 }) {
  const random = generator(seed);
  const labels = Array.from({ length: count }, () => [
    Math.floor(256 * random()),
    Math.floor(256 * random()),
  ]);
  const size = Type === Int16Array ? 1000 : 0.8;
  const rowFor = ([label]) =>
    Type.from(
      { length: ragged ? 1 + Math.floor(width * random()) : width },
      () => offset + size * (random() - 0.5 + label / 2560),
    );
  const rows = labels.map((label) => [...rowFor(label)]);
  const table = Float64Array.from({ length: 256 }, () => Math.floor(9 * random()));
  return { labels, rows, table, groups: labels.map((_, index) => (index % 3 ? 1 : 0)) };
}

const sets = fc.record({
  seed: fc.integer({ min: 1000, max: 1e9 }),
  count: fc.integer({ min: 30, max: 200 }),
  width: fc.integer({ min: 1, max: 140 }),
  Type: fc.constantFrom(Int16Array, Float32Array, Float64Array),
  ragged: fc.boolean(),
  batch: fc.integer({ min: 1, max: 200 }),
});

function expectClose(actual, expected, digits = 9) {
  expect(actual).toHaveLength(expected.length);
  for (const [index, value] of expected.entries()) expect(actual[index]).toBeCloseTo(value, digits);
}

describe('correlation', () => {
  it('matches its twin for any type, shape and batch size, floats within 0.5 of zero included', () => {
    const matches = fc.property(sets, fc.nat(1), fc.nat(255), (shape, part, guess) => {
      const { rows, labels, table } = randomSet(shape);
      const correlation = feed(new Correlation(kernels, 2), rows, labels, shape.batch, shape.Type);
      const predictions = labels.map((label) => table[label[part] ^ guess]);
      const curve = Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, sample) =>
        pearson(column(rows, sample), predictions),
      );
      expectClose(correlation.curve(part, { table }, guess), curve);

      const { heights, positions } = correlation.peaks(part, { table });
      expect(Math.abs(heights[guess])).toBeCloseTo(Math.max(...curve.map(Math.abs)), 9);
      expect(heights[guess]).toBeCloseTo(curve[positions[guess]], 9);
    });
    fc.assert(matches, { seed: 1, numRuns: 60 });
  });

  it('keeps its precision over 100,000 traces with a large offset', () => {
    const { rows, labels, table } = randomSet({
      seed: 5,
      count: 100_000,
      width: 1,
      Type: Float64Array,
      offset: 1e9,
    });
    const { heights } = feed(new Correlation(kernels, 2), rows, labels, 999).peaks(0, { table });
    const exact = column(rows, 0).map((sample) => sample - 1e9);
    for (const guess of [0, 77, 255])
      expect(heights[guess]).toBeCloseTo(
        pearson(
          exact,
          labels.map(([label]) => table[label ^ guess]),
        ),
        10,
      );
  });

  it('gives the same bits for 16-bit samples as for doubles, past what 32 bits can sum', () => {
    const random = generator(7);
    // Label 0 has over 2^16 traces at the least value, and the other part's labels are spread.
    const labels = Array.from({ length: 80_000 }, (_, index) => [index % 10 ? 0 : 1, index % 251]);
    const rows = labels.map(([label]) => [label ? Math.floor(100 * random()) : -32_768, 32_767 - label]);
    const table = Float64Array.from({ length: 256 }, random);
    const [whole, doubles] = [Int16Array, Float64Array].map((Type) => {
      const correlation = feed(new Correlation(kernels, 2), rows, labels, 3001, Type);
      return [0, 1].map((part) => correlation.curve(part, { table }, 3));
    });
    expect(whole).toEqual(doubles);
    expect(Math.abs(whole[0][1])).toBeCloseTo(1, 9);
  });

  it('takes floats after 16-bit samples, and may be read between batches', () => {
    const { rows, labels, table } = randomSet({ seed: 8, count: 90, width: 70, Type: Int16Array });
    const correlation = feed(new Correlation(kernels, 2), rows.slice(0, 30), labels, 7, Int16Array);
    correlation.variances();
    feed(correlation, rows.slice(30, 60), labels.slice(30), 7, Int16Array);
    feed(correlation, rows.slice(60), labels.slice(60), 7, Float32Array);
    expect(correlation.peaks(1, { table })).toEqual(
      feed(new Correlation(kernels, 2), rows, labels, 90).peaks(1, { table }),
    );
  });

  it.each([
    ['constant inputs', [[0.1], [0.7], [0.4]], [[9], [9], [9]]],
    ['a constant sample', [[0.1], [0.1], [0.1]], [[1], [2], [3]]],
    ['one trace', [[0.3]], [[1]]],
  ])('is exactly zero for %s', (_name, rows, labels) => {
    const table = Float64Array.from({ length: 256 }, (_, value) => value / 7);
    expect(new Set(feed(new Correlation(kernels, 1), rows, labels, 2).peaks(0, { table }).heights)).toEqual(
      new Set([0]),
    );
  });
});

describe.each([1, 2])('Welch’s t at order %i', (order) => {
  it('matches its twin for any type, shape and batch size, floats within 0.5 of zero included', () => {
    const matches = fc.property(sets, (shape) => {
      const { rows, groups } = randomSet(shape);
      const values = feed(new Welch(kernels, order), rows, groups, shape.batch, shape.Type).values();
      expectClose(
        values,
        Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, sample) =>
          welch(column(rows, sample), groups, order),
        ),
      );
    });
    fc.assert(matches, { seed: 2, numRuns: 60 });
  });

  it('gives any range of its values, and keeps two sets apart', () => {
    const { rows, groups } = randomSet({ seed: 3, count: 40, width: 200, Type: Int16Array, offset: 0 });
    const alone = feed(new Welch(kernels, order), rows, groups, 7, Int16Array).values();
    const piles = [...groups.map((group) => 1 - group), ...groups.map((group) => 2 + group)];
    const both = feed(new Welch(kernels, order, 2), [...rows, ...rows], piles, 7, Int16Array);
    expect(both.values(1, { from: 70, to: 999 })).toEqual(alone.subarray(70));
    expect(both.values(0, { from: 3, to: 130 })).toEqual(alone.subarray(3, 130).map((value) => -value));
  });

  it('keeps its precision over 100,000 traces with a large offset', () => {
    const { rows, groups } = randomSet({
      seed: 6,
      count: 100_000,
      width: 1,
      Type: Float64Array,
      offset: 1e6,
    });
    const exact = column(rows, 0).map((sample) => sample - 1e6);
    expectClose(
      feed(new Welch(kernels, order), rows, groups, 999).values(),
      [welch(exact, groups, order)],
      4,
    );
  });

  it('is finite where a group does not vary, or has too few traces', () => {
    const t = (rows, groups) => [...feed(new Welch(kernels, order), rows, groups, 9).values()];
    expect(
      t(
        [
          [1, 1],
          [1, 1],
          [1, 2],
          [1, 2],
        ],
        [0, 0, 1, 1],
      ),
    ).toEqual([0, order === 1 ? -1e6 : 0]);
    expect(t([[1], [2], [3]], [0, 1, 1])).toEqual([0]);
  });
});

describe('on 700 ragged traces with a large offset', () => {
  const random = generator(5);
  const labels = Array.from({ length: 700 }, () => [0, 1].map(() => Math.floor(random() * 256)));
  const rows = labels.map(([, label], index) =>
    Array.from(
      { length: index % 9 ? 70 : 66 },
      (_, sample) => (sample < 66 ? 1e6 : 0) + random() + (label & 3) / 9,
    ),
  );
  const columns = rows[1].map((_, sample) => column(rows, sample));
  const sums = feed(new Correlation(kernels, 2), rows, labels, 123);
  const own = labels.map(([, label]) => label);

  function expectCurves(hypothesis, naive) {
    const { heights, positions } = sums.peaks(1, hypothesis);
    for (const guess of [0, 77, 255]) {
      const curve = columns.map((values) => naive(values, guess));
      for (const [sample, value] of sums.curve(1, hypothesis, guess).entries())
        expect(value).toBeCloseTo(curve[sample], 7);
      expect(heights[guess]).toBeCloseTo(curve[positions[guess]], 7);
      expect(Math.abs(heights[guess])).toBeCloseTo(Math.max(...curve.map(Math.abs)), 7);
    }
  }

  it('a table for every label and guess matches its naive twin', () => {
    const table = Float64Array.from({ length: 65_536 }, random);
    expectCurves({ table }, (values, guess) =>
      pearson(
        values,
        own.map((label) => table[label * 256 + guess]),
      ),
    );
  });

  it.each([[[0]], [[6]], [[0, 1, 2, 3, 4, 5, 6, 7]]])(
    'the difference of means over bits %j matches its naive twin',
    (bits) => {
      const table = Float64Array.from({ length: 256 }, () => Math.floor(random() * 256));
      const pile = (values, guess, bit, side) =>
        mean(values.filter((_, row) => ((table[own[row] ^ guess] >> bit) & 1) === side));
      expectCurves({ table, bits: bits.reduce((mask, bit) => mask | (1 << bit), 0) }, (values, guess) =>
        mean(bits.map((bit) => pile(values, guess, bit, 1) - pile(values, guess, bit, 0))),
      );
    },
  );

  it('variances and the SNR match their naive twins', () => {
    const variance = (values) => dot(centred(values), centred(values)) / values.length;
    const variances = sums.variances();
    const ratios = sums.snr(1);
    for (const sample of [0, 63, 64, 69]) {
      const values = columns[sample];
      const means = own.map((label) => mean(values.filter((_, row) => own[row] === label)));
      expect(variances[sample]).toBeCloseTo(variance(values), 7);
      expect(ratios[sample]).toBeCloseTo(
        variance(means) / variance(values.map((value, row) => value - means[row])),
        7,
      );
    }
  });

  it('the covariance matches its naive twin', () => {
    const { means, matrix } = feed(new Covariance(kernels, 70), rows, labels, 123).values();
    for (const i of [0, 63, 64, 69]) {
      expect(means[i]).toBeCloseTo(mean(columns[i]), 7);
      for (const [j, other] of columns.entries())
        expect(matrix[i * 70 + j]).toBeCloseTo(dot(centred(columns[i]), centred(other)) / 700, 7);
    }
  });
});

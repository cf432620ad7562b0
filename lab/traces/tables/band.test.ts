import { expect, it } from 'vitest';
import { byChunks, transposed } from './band.ts';

const valueAt = (row, column) => row * 7 + column * 1_000_003;

/** It has no memory of its own, and counts the values that are read of it. */
function computed(count, width) {
  const table = { name: 't', label: 't', count, width, element: { name: 'float64', size: 8 }, valuesRead: 0 };
  table.readPart = async (rows, columns) => {
    const size = columns.to - columns.from;
    const values = new Float64Array((rows.to - rows.from) * size);
    for (let at = 0; at < values.length; at++)
      values[at] = valueAt(rows.from + Math.floor(at / size), columns.from + (at % size));
    table.valuesRead += values.length;
    return values;
  };
  table.read = (rows) => table.readPart(rows, { from: 0, to: width });
  return table;
}

async function countWrong(table, from, to, expected) {
  const values = await table.read({ from, to });
  expect(values.length).toBe((to - from) * table.width);
  return values.filter(
    (value, at) => value !== expected(from + Math.floor(at / table.width), at % table.width),
  ).length;
}

it.each([true, false])(
  'a transpose is right across its bands, and in any order (by parts: %s)',
  async (hasParts) => {
    const stored = computed(3, 300_000);
    const turned = transposed(hasParts ? stored : { ...stored, readPart: undefined });
    const ranges = [
      [0, 1],
      [131_000, 131_100],
      [299_990, 300_000],
      [5, 280_000],
    ];
    const wrong = await Promise.all(
      ranges.map(([from, to]) => countWrong(turned, from, to, (row, column) => valueAt(column, row))),
    );
    expect(wrong).toEqual([0, 0, 0, 0]);
  },
);

it('a transpose of 4 GB gives its first row for a band’s worth of reading', async () => {
  const stored = computed(500, 1_000_000);
  expect(await countWrong(transposed(stored), 0, 1, (row, column) => valueAt(column, row))).toBe(0);
  expect(stored.valuesRead * 8).toBeLessThanOrEqual(2 ** 26);
  expect(transposed({ ...stored, readPart: undefined }).refusal.message).toMatch(/may be at most 2 GiB/);
});

it('chunks are read once, however the rows are asked for', async () => {
  const stored = computed(1000, 3000);
  const table = byChunks({ ...stored, chunk: { rows: 300, columns: 70 } });
  for (let from = 0; from < 1000; from += 125)
    expect(await countWrong(table, from, from + 125, valueAt)).toBe(0);
  expect(stored.valuesRead).toBe(1000 * 3000);
});

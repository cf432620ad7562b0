// All that an attack may learn from a file's table of keys: whether there is one key to find.
import { splitRange } from '../../common/range.ts';
import type { Table } from './tables/table.ts';

const ROWS_PER_READ = 4096;

async function eachRow(table: Table, count: number, visit: (row: string) => void): Promise<void> {
  for (const range of splitRange({ from: 0, to: count }, ROWS_PER_READ)) {
    const values = await table.read(range);
    for (let start = 0; start < values.length; start += table.width)
      visit(values.subarray(start, start + table.width).join());
  }
}

/** Whether no key has more than half of the first `count` rows, by Boyer and Moore's vote. */
export async function hasManyKeys(keys: Table, count: number): Promise<boolean> {
  let favourite = '';
  let lead = 0;
  await eachRow(keys, count, (key) => {
    if (lead === 0) favourite = key;
    lead += key === favourite ? 1 : -1;
  });
  if (2 * lead > count) return false;
  let votes = 0;
  await eachRow(keys, count, (key) => (votes += Number(key === favourite)));
  return 2 * votes <= count;
}

// Small operations on arrays that the language lacks.

/** For an index that must be in range: a wrong one throws, where `items[index] ?? 0` would hide it. */
export function itemAt<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}

/** 0, 1, …, count - 1. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const columnOf = <Item>(rows: ArrayLike<Item>[], column: number): Item[] =>
  rows.map((row) => itemAt(row, column));

export function sumOf(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

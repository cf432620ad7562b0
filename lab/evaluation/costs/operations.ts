// Counts of field operations.
import { callsTo, type CallTree, cyclesOfEach, someCallsTo } from './call-tree.ts';
import { type Column, CYCLES, type Operations, type Row } from './paper.ts';

/** The functions of a field that each letter stands for. */
export type Letters = Record<string, string[]>;

const mapLetters = (letters: Letters, value: (names: string[]) => number): Operations =>
  Object.fromEntries(Object.entries(letters).map(([letter, names]) => [letter, value(names)]));

export type Cost = Row['values'] & { cycles: number; operations: Operations };

/** Of one call of the function. */
export function costOf(tree: CallTree, name: string, letters: Letters): Cost {
  const calls = someCallsTo(tree, name);
  return {
    cycles: calls.cycles / calls.count,
    operations: mapLetters(letters, (names) => callsTo(calls, ...names).count / calls.count),
  };
}

/** The mean cycles of each operation. */
export const pricesIn = (tree: CallTree, letters: Letters): Operations =>
  mapLetters(letters, (names) => cyclesOfEach(tree, ...names));

/** A product by the curve's b, which is of full size, has the price of any other. */
export function priced(operations: Operations, prices: Operations): number {
  return Object.entries(operations).reduce(
    (sum, [letter, count]) => sum + count * (prices[letter === 'Mb' ? 'M' : letter] ?? NaN),
    0,
  );
}

/** `operations` and `times` as many as `others`. */
export function plus(operations: Operations, others: Operations, times = 1): Operations {
  const letters = Object.keys({ ...operations, ...others });
  return Object.fromEntries(
    letters.map((each) => [each, (operations[each] ?? 0) + times * (others[each] ?? 0)]),
  );
}

export const OPERATION_COLUMNS: Column[] = [
  CYCLES,
  { key: 'operations', title: 'Operations', unit: 'operations' },
  { key: 'paper', title: 'Paper', unit: 'operations', cited: true },
];

const MEANINGS = { M: 'product', S: 'square', A: 'sum or difference', Ma: 'product by a small constant' };

export function priceRows(prices: Operations): Row[] {
  return Object.entries(MEANINGS).map(([letter, meaning]) => ({
    group: 'In the field',
    label: `${letter}: ${meaning}`,
    values: { cycles: prices[letter] },
  }));
}

// Which of a CSV file's columns hold data, and which of those hold hex.
import { sumOf, upTo } from '../../../common/arrays.ts';
import type { Unit } from '../tables/units.ts';
import { isMissing, isNumber } from './cells.ts';
import { hexDigitsOf } from './hex.ts';

export interface Column {
  /** Among a row's cells. */
  index: number;
  /** The cells that it stands for. Only the middle of a very wide row has more than one. */
  span: number;
  heading: string;
  unit?: Unit;
  /** Of a column of hex: the bytes in each cell. */
  bytes?: number;
  /** It goes up or down in equal steps, as a time or a row's number does. */
  isSteady: boolean;
}

/** Each byte of hex is a value of its own. */
export const widthOf = (columns: Column[]): number =>
  sumOf(columns.map(({ span, bytes = 1 }) => span * bytes));

/** A heading less its numbers and its unit: "pt_12" and "pt_13" belong together. */
export const stemOf = (heading: string): string =>
  heading
    .slice(0, 200)
    .replace(/\(.*\)|\d+([.,]\d+)?(e[-+]?\d+)?/gi, '')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();

export const isData = (cell = ''): boolean =>
  isNumber(cell) || isMissing(cell) || hexDigitsOf(cell) !== undefined;

/** A whole number of this many digits is a block of bytes that happens to have no letter. */
const LONG_HEX = 16;

/** Those that hold data in most of these rows. Some oscilloscopes put their settings beside the first. */
export function findColumns(rows: string[][]): Pick<Column, 'index' | 'bytes'>[] {
  const width = Math.max(0, ...rows.map(({ length }) => length));
  return upTo(width).flatMap((index) => {
    const cells = rows.map((row) => row[index] ?? '').filter(isData);
    if (cells.length < rows.length / 2 || cells.length === 0) return [];
    const digits = cells.map(hexDigitsOf);
    const size = digits.at(-1)?.length ?? 0;
    const isHex =
      digits.filter((each) => each?.length === size).length > cells.length / 2 &&
      (size >= LONG_HEX ||
        cells.filter((cell) => !isNumber(cell) && !isMissing(cell)).length > cells.length / 8);
    return { index, bytes: isHex ? size / 2 : undefined };
  });
}

/** A longer run of two-digit cells is more likely small samples beside the bytes. */
const MOST_HEX_RUN = 64;

/** A byte that never has a letter, such as a constant 42, is hex if the columns that it stands among are. */
export function withHexRuns(columns: Column[], rows: string[][]): Column[] {
  const runs: Column[][] = [[]];
  const isHex = (column?: Column): boolean => column?.bytes === 1;
  for (const [place, column] of columns.entries()) {
    const run = runs.at(-1) as Column[];
    const last = run.at(-1);
    const mayBeByte =
      isHex(column) ||
      (isHex(columns[place - 1]) && isHex(columns[place + 1])) ||
      rows.every((row) => /^[\da-f]{1,2}$/i.test(row[column.index] ?? ''));
    if (!mayBeByte) runs.push([]);
    else if (!last || (last.index + 1 === column.index && stemOf(last.heading) === stemOf(column.heading)))
      run.push(column);
    else runs.push([column]);
  }
  const bytes = new Set(
    runs
      .filter((run) => run.some(isHex))
      .flatMap((run) => {
        if (run.length > MOST_HEX_RUN) return run.slice(run.findIndex(isHex), run.findLastIndex(isHex) + 1);
        const numbersTheRows = run[0]?.isSteady === true && run.length % 2 === 1;
        return run.slice(Number(numbersTheRows));
      }),
  );
  return columns.map((column) => (bytes.has(column) ? { ...column, bytes: 1 } : column));
}

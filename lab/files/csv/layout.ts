// Where the data lies among the first rows of a CSV file, and what its columns are called.
import { UserError } from '../../../emulator/errors.ts';
import {
  type DecimalMark,
  hexDigitsOf,
  isMissing,
  isNumber,
  readNumber,
  type Separator,
  splitCells,
} from './cells.ts';
import { roleByName } from '../roles.ts';
import { findDecimalMark, findSeparator } from './dialect.ts';

export interface Column {
  /** Among a row's cells. */
  index: number;
  heading: string;
  /** Of a column of hex: the bytes in each cell. */
  bytes?: number;
  /** It goes up or down in equal steps, as a time or a row's number does. */
  isSteady: boolean;
}

export interface Layout {
  separator: Separator;
  mark: DecimalMark;
  /** The lines before the data. */
  skipped: number;
  /** The last of those is 0, 1, 2 and so on: a header by its look, unless it is a row of data. */
  isHeaderNumbered: boolean;
  columns: Column[];
}

const [ROWS_TRIED, CELLS_TRIED] = [200, 100_000];

/** A whole number of this many digits is a block of bytes that happens to have no letter. */
const LONG_HEX = 16;

const UNIT = /^([([].*[)\]]|[munpµ]?(s|v|a)|seconds?|volts?|amps?|sequence)?$/i;

const isData = (cell = ''): boolean => isNumber(cell) || isMissing(cell) || hexDigitsOf(cell) !== undefined;

function isSteady(values: number[]): boolean {
  const [first = NaN, last = NaN] = [values[0], values.at(-1)];
  const step = (last - first) / (values.length - 1);
  // A time is rounded when it is written.
  return (
    values.length >= 4 &&
    step !== 0 &&
    values.every((value, at) => Math.abs(value - first - at * step) < Math.abs(step) / 3)
  );
}

/** Those that hold data in most of the last rows. Some oscilloscopes put their settings beside the first. */
function findColumns(rows: string[][]): Omit<Column, 'heading' | 'isSteady'>[] {
  const width = Math.max(0, ...rows.map(({ length }) => length));
  return Array.from({ length: width }, (_, index) => index).flatMap((index) => {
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

export function findLayout(lines: string[], fileName: string, given?: DecimalMark): Layout {
  const separator = findSeparator(lines);
  const rows = splitCells(lines, separator).map((row) => row.map((cell) => cell.trim()));
  const counts = rows.map((row) => (row[0]?.startsWith('#') ? 0 : row.filter(isData).length));
  const usual = counts
    .filter((count) => count > 0)
    .slice(-ROWS_TRIED)
    .sort((a, b) => a - b);
  const isFull = (_: unknown, at: number): boolean =>
    2 * (counts[at] ?? 0) > (usual[usual.length >> 1] ?? Infinity);
  const found = findColumns(rows.filter(isFull).slice(-ROWS_TRIED));
  if (found.length === 0) throw new UserError(`${fileName} is text, but has no columns of numbers.`);

  const cellsOf = (row: string[] = []): string[] => found.map(({ index }) => row[index] ?? '');
  const numeric = found.filter(({ bytes }) => bytes === undefined);
  const isWord = (cell: string): boolean => cell !== '' && !isData(cell);
  const wordsIn = (row: string[]): number => cellsOf(row).filter(isWord).length;
  function isNumbered(row: string[]): boolean {
    const numbers = cellsOf(row).filter(isNumber).map(Number);
    return (
      !isData(cellsOf(row)[0]) &&
      (isSteady(numbers) || numbers.every((number, at) => number === (numbers[0] ?? 0) + at))
    );
  }
  const isBody = (mostWords: number) => (row: string[], at: number) =>
    isFull(row, at) && !isNumbered(row) && wordsIn(row) <= mostWords;
  let start = rows.findIndex(isBody(0));
  if (start < 0) start = Math.max(0, rows.findIndex(isBody(Infinity)));
  // A row just above that has one word among its numbers is damaged data, and will be reported.
  while (found.length > 3 && isBody(1)(rows[start - 1] ?? [], start - 1)) start--;

  const body = rows
    .filter((row, at) => at > start && isFull(row, at))
    .slice(0, Math.ceil(CELLS_TRIED / found.length));
  const numbers = [rows[start] ?? [], ...body].flatMap((row) => numeric.map(({ index }) => row[index] ?? ''));
  const mark = given ?? findDecimalMark(numbers.filter(isNumber), separator, fileName);
  const across = (row: string[] = []): number[] =>
    numeric.map(({ index }) => readNumber(row[index] ?? '', mark));
  const isHeaderNumbered = body.length > 0 && isSteady(across(rows[start])) && !isSteady(across(body[0]));
  if (isHeaderNumbered) start++;

  const above = rows.slice(0, start).filter((row) => cellsOf(row).filter(Boolean).length >= found.length / 2);
  const isUnits = (row: string[]): boolean =>
    cellsOf(row).every((cell) => UNIT.test(cell)) || new Set(cellsOf(row)).size <= found.length / 2;
  const [last, before] = [above.at(-1), above.at(-2)];
  const namesRoles = (row: string[] = []): boolean =>
    cellsOf(row).some((cell) => roleByName(cell) !== undefined);
  const header =
    last &&
    before &&
    (isUnits(last) || (namesRoles(before) && !namesRoles(last) && cellsOf(before).every(Boolean)))
      ? before
      : last;
  const first = [...(isHeaderNumbered ? [] : rows.slice(start, start + 1)), ...body.slice(0, ROWS_TRIED)];
  const down = (index: number): number[] => first.map((row) => readNumber(row[index] ?? '', mark));
  const columns = found.map((column, place) => ({
    ...column,
    heading: header?.[column.index]?.replace(/^#\s*/, '') ?? '',
    isSteady: place < 2 && isSteady(down(column.index)),
  }));
  return { separator, mark, skipped: start, isHeaderNumbered, columns };
}

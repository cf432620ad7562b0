// Where the data lies among the first rows of a CSV file, and what its columns are called.
import { UserError } from '../../../common/errors.ts';
import { meaningOfName } from '../tables/names.ts';
import { readUnit, splitUnit } from '../tables/units.ts';
import { isMissing, isNumber, readNumber, type Separator } from './cells.ts';
import { type Column, findColumns, isData, withHexRuns } from './columns.ts';
import { findDecimalMark, findSeparator } from './dialect.ts';
import type { DecimalMark } from './marks.ts';
import { checkMiddle, EDGE, narrowedRows, widened } from './wide.ts';

export interface Layout {
  separator: Separator;
  mark: DecimalMark;
  /** The lines before the data. */
  skipped: number;
  /** The last of those is 0, 1, 2 and so on: a header by its look, unless it is a row of data. */
  isHeaderNumbered: boolean;
  columns: Column[];
  /** Of the other columns, by their places. */
  otherHeadings: Map<number, string>;
}

const ROWS_TRIED = 200;
const CELLS_TRIED = 100_000;

const UNIT = /^([([].*[)\]]|[munpµ]?(s|v|a)|seconds?|volts?|amps?|sequence)?$/i;

function isSteady(values: number[]): boolean {
  const first = values[0] ?? NaN;
  const last = values.at(-1) ?? NaN;
  const step = (last - first) / (values.length - 1);
  // A time is rounded when it is written.
  return (
    values.length >= 4 &&
    step !== 0 &&
    values.every((value, at) => Math.abs(value - first - at * step) < Math.abs(step) / 3)
  );
}

/** A spreadsheet's error, such as #DIV/0!, is a damaged value and no comment. */
const isComment = ([first = '']: string[]): boolean => first.startsWith('#') && !isMissing(first);

export function findLayout(lines: string[], fileName: string, given?: DecimalMark): Layout {
  const separator = findSeparator(lines);
  const { rows, gap } = narrowedRows(lines, separator);
  const counts = rows.map((row) => (isComment(row) ? 0 : row.filter(isData).length));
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
    const numbers = cellsOf(row).slice(0, EDGE).filter(isNumber).map(Number);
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
  // The first row may yet prove to be a header of whole numbers.
  const tried =
    body.length < 4 || cellsOf(rows[start]).some((cell) => /[.,]/.test(cell))
      ? [rows[start] ?? [], ...body]
      : body;
  const numbers = numeric.map(({ index }) => tried.map((row) => row[index] ?? '').filter(isNumber));
  const mark = given ?? findDecimalMark(numbers, separator, fileName);
  const across = (row: string[] = []): number[] =>
    numeric.slice(0, EDGE).map(({ index }) => readNumber(row[index] ?? '', mark));
  const isHeaderNumbered = body.length > 0 && isSteady(across(rows[start])) && !isSteady(across(body[0]));
  if (isHeaderNumbered) start++;

  const above = rows.slice(0, start).filter((row) => cellsOf(row).filter(Boolean).length >= found.length / 2);
  const isUnits = (row: string[]): boolean =>
    cellsOf(row).every((cell) => UNIT.test(cell)) ||
    cellsOf(row).some((cell) => cell.startsWith('(') && readUnit(cell)) ||
    new Set(cellsOf(row)).size <= found.length / 2;
  const last = above.at(-1);
  const before = above.at(-2);
  const namesRoles = (row: string[] = []): boolean =>
    cellsOf(row).some((cell) => (meaningOfName(cell) ?? 'other') !== 'other');
  const header =
    last &&
    before &&
    (isUnits(last) || (namesRoles(before) && !namesRoles(last) && cellsOf(before).every(Boolean)))
      ? before
      : last;
  const first = [...(isHeaderNumbered ? [] : rows.slice(start, start + 1)), ...body.slice(0, ROWS_TRIED)];
  const down = (index: number): number[] => first.map((row) => readNumber(row[index] ?? '', mark));
  const headingAt = (index: number): string => header?.[index]?.replace(/^#\s*/, '').slice(0, 200) ?? '';
  const units = last && isUnits(last) ? last : [];
  const columns = found.map((column, place) => ({
    ...column,
    span: 1,
    heading: headingAt(column.index),
    unit: splitUnit(headingAt(column.index)).unit ?? readUnit(units[column.index] ?? ''),
    isSteady: place < 2 && isSteady(down(column.index)),
  }));
  if (header) checkMiddle(lines[rows.indexOf(header)] ?? '', separator, gap, fileName);
  const taken = new Set(found.map(({ index }) => index));
  const others = [...(header ?? []).keys()].filter((index) => !taken.has(index));
  // A copy, since a piece of a string keeps all of it in memory.
  return structuredClone({
    separator,
    mark,
    skipped: start,
    isHeaderNumbered,
    columns: widened(withHexRuns(columns, first), gap),
    otherHeadings: new Map(others.map((index) => [index + (index > EDGE ? gap : 0), headingAt(index)])),
  });
}

// The values in some lines of a CSV file.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { cellsIn, isMissing, isNumber, piecesOf, readNumber, splitCells } from './cells.ts';
import { type Column, widthOf } from './columns.ts';
import { hexDigitsOf } from './hex.ts';
import type { Layout } from './layout.ts';

/** A comment, or a spreadsheet's last row. */
const REMARK = /^(#(\s|$)|"?(total|sum|mean|average)\b)/i;

/** More than this many columns that are left out need not all be named. */
const MOST_NOTED = 100;

export interface Rows {
  values: Float64Array;
  /** Which of the lines had no data, such as a footer, though they were not blank. */
  passedOver: number[];
  /** The places of the columns that hold something, and are not read. */
  leftOut: Set<number>;
}

/** A cell that is not what its column holds. Without a column, it is a number after the last. */
interface Fault {
  index: number;
  cell: string;
  column?: Column;
}

function describeFault({ index, cell, column }: Fault): string {
  if (!column) return 'has more values than the other lines';
  const where = `in column ${formatCount(index + 1)}`;
  if (cell === '') return `has no value ${where}`;
  return `has "${cell.slice(0, 40)}" ${where}, which is not ${column.bytes === undefined ? 'a number' : `${column.bytes} bytes in hex`}`;
}

/** Whether a line that cannot be read is damaged data, and not a remark or the header again. */
function hasData(line: string, { columns, separator }: Layout): boolean {
  if (REMARK.test(line)) return false;
  const byIndex = new Map(columns.map((column) => [column.index, column]));
  let index = 0;
  for (const given of cellsIn(line, separator)) {
    const cell = given.trim();
    const heading = byIndex.get(index++)?.heading ?? cell;
    if (cell !== heading && (isNumber(cell) || isMissing(cell) || (hexDigitsOf(cell)?.length ?? 0) > 8))
      return true;
  }
  return false;
}

export function parseRows(lines: string[], layout: Layout, describeLine: (at: number) => string): Rows {
  const { columns, mark, separator } = layout;
  const width = widthOf(columns);
  const last = columns.at(-1) as Column;
  // Each value takes at least one character.
  const values = new Float64Array(lines.filter(({ length }) => length >= width).length * width);
  const passedOver = [];
  const leftOut = new Set<number>();
  const leftOutOfRow: number[] = [];
  let filled = 0;

  function readCell(cell: string, { bytes }: Column): boolean {
    if (bytes === undefined) return Number.isFinite((values[filled++] = readNumber(cell, mark)));
    const digits = hexDigitsOf(cell.trim());
    if (digits?.length !== 2 * bytes) return false;
    for (let at = 0; at < digits.length; at += 2) values[filled++] = parseInt(digits.slice(at, at + 2), 16);
    return true;
  }

  function readRow(line: string): Fault | undefined {
    let place = 0;
    let index = 0;
    for (const piece of piecesOf(line, separator)) {
      for (const cell of splitCells(piece, separator)) {
        const column = columns[place];
        if (column && index >= column.index) {
          if (!readCell(cell, column)) return { index, cell: cell.trim(), column };
          if (index === column.index + column.span - 1) place++;
        } else if (cell.trim() !== '') {
          if (index === last.index + last.span && isNumber(cell.trim())) return { index, cell };
          if (leftOutOfRow.length < MOST_NOTED) leftOutOfRow.push(index);
        }
        index++;
      }
    }
    const column = columns[place];
    return column && { index: Math.max(index, column.index), cell: '', column };
  }

  for (const [at, line] of lines.entries()) {
    const start = filled;
    leftOutOfRow.length = 0;
    const fault = readRow(line);
    if (!fault) {
      for (const index of leftOutOfRow) if (leftOut.size < MOST_NOTED) leftOut.add(index);
      continue;
    }
    filled = start;
    if (!/[^\s,;|"]/.test(line)) continue;
    if (!fault.column || hasData(line, layout))
      throw new UserError(`${describeLine(at)} ${describeFault(fault)}.`);
    passedOver.push(at);
  }
  return { values: values.subarray(0, filled), passedOver, leftOut };
}

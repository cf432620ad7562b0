// A row of millions of cells is understood from its two ends. One column in the middle stands for all the rest.
import { UserError } from '../../../common/errors.ts';
import { meaningOfName } from '../tables/names.ts';
import { cellsIn, piecesOf, type Separator, splitCells } from './cells.ts';
import { type Column, stemOf } from './columns.ts';

/** The cells that are looked at, at each end. */
export const EDGE = 1024;

/** The lines' cells, less `gap` of them after the one at `EDGE`. */
export function narrowedRows(lines: string[], separator: Separator): { rows: string[][]; gap: number } {
  const countCells = (line: string): number =>
    line.length < 2 * EDGE
      ? 0
      : piecesOf(line, separator).reduce((sum, piece) => sum + splitCells(piece, separator).length, 0);
  const gap = lines.reduce((most, line) => Math.max(most, countCells(line) - 2 * EDGE - 1), 0);
  const rows = lines.map((line) => {
    const row = [];
    let index = 0;
    for (const cell of cellsIn(line, separator)) {
      if (index <= EDGE || index > EDGE + gap) row.push(cell.trim());
      index++;
    }
    return row;
  });
  return { rows, gap };
}

/** The columns of narrowed rows, in their true places. */
export function widened(columns: Column[], gap: number): Column[] {
  return columns.map((column) => ({
    ...column,
    index: column.index + (column.index > EDGE ? gap : 0),
    span: column.index === EDGE ? gap + 1 : 1,
  }));
}

/** Inputs in the middle of the samples would be taken for more samples. */
export function checkMiddle(header: string, separator: Separator, gap: number, fileName: string): void {
  let index = 0;
  let known = '';
  for (const cell of gap > 0 ? cellsIn(header, separator) : []) {
    if (index++ < EDGE || index > EDGE + gap + 1) continue;
    const pattern = cell.replace(/\d+/g, '');
    if (pattern !== known && (meaningOfName(stemOf(cell)) ?? 'traces') !== 'traces')
      throw new UserError(
        `${fileName} has "${cell.slice(0, 40)}" in the middle of a long row of samples. Move it to either end.`,
      );
    known = pattern;
  }
}

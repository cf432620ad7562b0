// How a CSV file is written: what parts its cells, and what marks its decimals.
import { Question } from '../tables/question.ts';
import { isNumber, type Separator, SEPARATORS, splitCells } from './cells.ts';
import { hexDigitsOf } from './hex.ts';
import type { DecimalMark } from './marks.ts';

const LINES_TRIED = 40;
const CHARACTERS_TRIED = 2000;

/**
 * "0,125" is a number with a decimal comma, or two whole ones. No whole number is written 025 or -0; and
 * where two are, the first counts up, or the second varies in length.
 */
function isOneColumn(lines: string[]): boolean {
  const data = lines.map((line) => line.trim()).filter((line) => /^[-+]?\d+(,\d+(e[-+]?\d+)?)?$/i.test(line));
  if (data.length <= lines.length / 2) return false;
  const wholes = data.map((line) => parseInt(line));
  const places = data.map((line) => line.length - line.indexOf(',') - 1);
  const isFixed =
    places.every((count) => count === places[0] && count > 2) &&
    wholes.some((whole, at) => whole <= (wholes[at - 1] ?? -Infinity));
  return isFixed || data.some((line) => /^-0,|,0\d|e|^[^,]*$/i.test(line));
}

/** The one that leaves the most of the last lines as data; and of those, the one that finds the most cells. */
export function findSeparator(lines: string[]): Separator {
  const filled = lines.filter((line) => /\d/.test(line));
  const tried = filled.slice(-LINES_TRIED).map((line) => line.slice(0, CHARACTERS_TRIED));
  const scores = (Object.keys(SEPARATORS) as Separator[]).map((separator) => {
    const cells = tried.flatMap((line) => splitCells(line, separator)).map((cell) => cell.trim());
    const data = cells.filter((cell) => isNumber(cell) || hexDigitsOf(cell));
    const digitsIn = (some: string[]): number => some.join('').replace(/\D/g, '').length;
    // A line that was cut short here may end in half a cell, so near enough is a tie.
    return {
      separator,
      share: Math.round((20 * digitsIn(data)) / (digitsIn(cells) || 1)),
      count: data.length,
    };
  });
  const [best] = scores.sort((a, b) => b.share - a.share || b.count - a.count);
  return best?.separator === ',' && isOneColumn(filled.slice(-1000)) ? ';' : (best?.separator ?? ',');
}

/** So many cells without one that tells are no accident. */
const ENOUGH_CELLS = 100;

/** Fewer rows than this do not show what a column is like. */
const ENOUGH_ROWS = 4;

const hasMark = (cell: string): boolean => /[.,]/.test(cell);

/** Bytes, or the numbers of the rows: whole numbers that say nothing of how the samples beside them are written. */
function isAside(column: string[], place: number): boolean {
  if (column.length < ENOUGH_ROWS || column.some(hasMark)) return false;
  return place === 0 || column.every((cell) => Math.abs(Number(cell)) < 256);
}

/** In "1,234" the mark may part thousands. Any other cell with a mark tells which it is. */
export function findDecimalMark(columns: string[][], separator: Separator, fileName: string): DecimalMark {
  const cells = columns.filter((column, place) => !isAside(column, place)).flat();
  const marked = cells.filter(hasMark);
  const telling = marked.find((cell) => !/^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  if (telling !== undefined) {
    const marks = telling.replace(/[^.,]/g, '');
    const isGrouping = marks.length > 1 && new Set(marks).size === 1;
    return marks.endsWith(',') === isGrouping ? 'point' : 'comma';
  }
  const [first] = marked;
  if (first === undefined || (separator === ',' && first.includes('.'))) return 'point';
  const [own, other] = first.includes(',') ? (['comma', 'point'] as const) : (['point', 'comma'] as const);
  // Three decimals throughout; or whole numbers, of which those in the hundreds have no mark.
  if (marked.length === cells.length) return own;
  const crossesAThousand = (column: string[]): boolean =>
    column.some(hasMark) && column.some((cell) => /^[-+−]?\d{3}$/.test(cell));
  if (marked.length >= ENOUGH_CELLS && columns.some(crossesAThousand)) return other;
  throw new Question(
    `In ${fileName}, ${first} may have three decimals, or be in the thousands. Say whether the decimal mark is a point or a comma.`,
    'decimal',
  );
}

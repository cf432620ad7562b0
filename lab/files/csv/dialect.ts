// How a CSV file is written: what parts its cells, and what marks its decimals.
import { UserError } from '../../../emulator/errors.ts';
import { type DecimalMark, hexDigitsOf, isNumber, type Separator, SEPARATORS, splitCells } from './cells.ts';

const [LINES_TRIED, CHARACTERS_TRIED] = [40, 2000];

/**
 * "0,125" is a number with a decimal comma, or two whole ones. No whole number is written 025 or -0; and
 * where two are, the first counts up, or the second varies in length.
 */
function isOneColumn(lines: string[]): boolean {
  const data = lines.map((line) => line.trim()).filter((line) => /^[-+]?\d+(,\d+(e[-+]?\d+)?)?$/i.test(line));
  if (data.length <= lines.length / 2) return false;
  const [wholes, places] = [
    data.map((line) => parseInt(line)),
    data.map((line) => line.length - line.indexOf(',') - 1),
  ];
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
    const cells = splitCells(tried, separator)
      .flat()
      .map((cell) => cell.trim());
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

/** In "1,234" the mark may part thousands. Any other cell with a mark tells which it is. */
export function findDecimalMark(cells: string[], separator: Separator, fileName: string): DecimalMark {
  const marked = cells.filter((cell) => /[.,]/.test(cell));
  const telling = marked.find((cell) => !/^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  if (telling !== undefined) {
    const marks = telling.replace(/[^.,]/g, '');
    const isGrouping = marks.length > 1 && new Set(marks).size === 1;
    return marks.endsWith(',') === isGrouping ? 'point' : 'comma';
  }
  const [first] = marked;
  if (first === undefined || (separator === ',' && first.includes('.'))) return 'point';
  const [own, other] = first.includes(',') ? (['comma', 'point'] as const) : (['point', 'comma'] as const);
  // Three decimals throughout; or whole numbers, of which those under 1,000 have no mark.
  if (marked.length === cells.length) return own;
  if (marked.length >= ENOUGH_CELLS) return other;
  throw new UserError(
    `In ${fileName}, ${first} may have three decimals, or be in the thousands. Say whether the decimal mark is a point or a comma.`,
  );
}

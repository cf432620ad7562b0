// What the cells of a CSV file hold, as spreadsheets and instruments write them.
import Papa from 'papaparse';
import type { DecimalMark } from './marks.ts';

export const SEPARATORS = { '\t': 'tabs', ';': 'semicolons', '|': 'bars', ',': 'commas', ' ': 'spaces' };
export type Separator = keyof typeof SEPARATORS;

export type { DecimalMark };

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** A row for each line, the empty ones too. */
export function splitCells(lines: string[], separator: Separator): string[][] {
  if (separator === ' ') return lines.map((line) => line.trim().split(/\s+/));
  // Line by line, so that a stray quote in a title cannot swallow the data.
  return lines.map((line) =>
    line.includes('"')
      ? (Papa.parse<string[]>(line, { delimiter: separator, newline: '\n' }).data[0] ?? [])
      : line.split(separator),
  );
}

const NUMBERS = {
  point: /^[-+−]?(\d+|[1-9]\d{0,2}([,'’\u00a0\u202f ]\d{3})+|(?=\.\d))(\.\d*)?(e[-+]?\d+)?$/i,
  comma: /^[-+−]?(\d+|[1-9]\d{0,2}([.'’\u00a0\u202f ]\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?$/i,
};

export const isNumber = (cell: string): boolean => NUMBERS.point.test(cell) || NUMBERS.comma.test(cell);

/** What a program writes in place of a number that it lacks. */
export const isMissing = (cell: string): boolean =>
  /^([-+]?(nan|inf|infinity|∞)|n\/?a|#\w[\w/]*[!?]?)$/i.test(cell);

/** NaN for anything else. */
export function readNumber(given: string, mark: DecimalMark): number {
  const quick = mark === 'point' ? Number(given) : NaN;
  if (quick !== 0 && Number.isFinite(quick)) return quick;
  const cell = given.trim();
  if (!NUMBERS[mark].test(cell)) return NaN;
  const plain = cell.replace('−', '-').replace(mark === 'point' ? /[^-+\de.]/gi : /[^-+\de,]/gi, '');
  return Number(plain.replace(',', '.'));
}

/** Its digits, two to a byte, if it is hex as people write it. A spreadsheet drops a lone byte's leading zero. */
export function hexDigitsOf(cell: string): string | undefined {
  if (!/^'?(0x)?([\da-f]|[\da-f]{2}([ :]?[\da-f]{2})*)$/i.test(cell)) return undefined;
  return cell.replace(/^'?(0x)?|[ :]/gi, '').padStart(2, '0');
}

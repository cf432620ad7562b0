// What the cells of a CSV file hold, as spreadsheets and instruments write them.
import Papa from 'papaparse';
import type { DecimalMark } from './marks.ts';

export const SEPARATORS = { '\t': 'tabs', ';': 'semicolons', '|': 'bars', ',': 'commas', ' ': 'spaces' };
export type Separator = keyof typeof SEPARATORS;

/** A line that is one list, as Python, C or MATLAB print it, is its cells without the brackets. */
function withoutBrackets(line: string): string {
  const opening = /^\s*([[({]+)\s*(?=[-+.]?\d)/.exec(line)?.[0];
  const closing = opening && /\s*[\])}]+[,;]?\s*$/.exec(line.slice(-20))?.[0];
  if (!opening || !closing) return line;
  const inner = line.slice(opening.length, -closing.length);
  return /[[\](){}]/.test(inner) ? line : inner;
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/).map(withoutBrackets);
}

function cellsAsWritten(line: string, separator: Separator): string[] {
  if (separator === ' ') return line.trim().split(/\s+/);
  if (!line.includes('"')) return line.split(separator);
  return Papa.parse<string[]>(line, { delimiter: separator, newline: '\n' }).data[0] ?? [];
}

/** The first and the last of a list that stands among other cells, such as `[214` and `14]`. */
const END_OF_LIST = /^\s*\[([-\d.]+)$|^\s*([-\d.]+)\]\s*$/;

/** Line by line, so that a stray quote in a title cannot swallow the data. */
export function splitCells(line: string, separator: Separator): string[] {
  const cells = cellsAsWritten(line, separator);
  return line.includes('[') || line.includes(']')
    ? cells.map((cell) => cell.replace(END_OF_LIST, '$1$2'))
    : cells;
}

const PIECE_CHARACTERS = 2 ** 16;

/** A long line in pieces that each end with a cell, so that its cells are never all in memory at once. */
export function piecesOf(line: string, separator: Separator): string[] {
  if (line.length <= PIECE_CHARACTERS) return [line];
  const pieces = [];
  let start = 0;
  let isQuoted = false;
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (character === '"') isQuoted = !isQuoted;
    if (character !== separator || isQuoted || at - start < PIECE_CHARACTERS) continue;
    pieces.push(line.slice(start, at));
    start = at + 1;
  }
  pieces.push(line.slice(start));
  return separator === ' ' ? pieces.filter((piece) => piece.trim() !== '') : pieces;
}

export function* cellsIn(line: string, separator: Separator): Generator<string> {
  for (const piece of piecesOf(line, separator)) yield* splitCells(piece, separator);
}

const NUMBERS = {
  point: /^[-+−]?(\d+|[1-9]\d{0,2}([,'’\u00a0\u202f ]\d{3})+|(?=\.\d))(\.\d*)?(e[-+]?\d+)?$/i,
  comma: /^[-+−]?(\d+|[1-9]\d{0,2}([.'’\u00a0\u202f ]\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?$/i,
};

export const isNumber = (cell: string): boolean => NUMBERS.point.test(cell) || NUMBERS.comma.test(cell);

/** What a program writes in place of a number that it lacks. */
export const isMissing = (cell: string): boolean =>
  /^([-+]?(nan|inf|infinity|∞)|n\/?a|#(n\/?[avd]|[\p{L}¡¿][\p{L}\d/]*[!?]|#{2,20})|err:\d+)$/iu.test(cell);

/** NaN for anything else. */
export function readNumber(given: string, mark: DecimalMark): number {
  const quick = mark === 'point' ? Number(given) : NaN;
  if (quick !== 0 && Number.isFinite(quick)) return quick;
  const cell = given.trim();
  if (!NUMBERS[mark].test(cell)) return NaN;
  const plain = cell.replace('−', '-').replace(mark === 'point' ? /[^-+\de.]/gi : /[^-+\de,]/gi, '');
  return Number(plain.replace(',', '.'));
}

// A CSV file's data as one table. It is gone through once, to check it and to note where its rows lie.
import { countWhile } from '../../../emulator/debugging/search.ts';
import { formatCount, UserError } from '../../../emulator/errors.ts';
import type { Range } from '../../../emulator/tracing/window.ts';
import type { Watch } from '../../attacker/pace.ts';
import type { Source } from '../source.ts';
import { lastRemembered, type Table } from '../table.ts';
import {
  type DecimalMark,
  hexDigitsOf,
  isMissing,
  isNumber,
  readNumber,
  splitCells,
  splitLines,
} from './cells.ts';
import { type Column, findLayout, type Layout } from './layout.ts';

const [BLOCK_BYTES, MOST_BLOCK_BYTES] = [2 ** 19, 2 ** 26];

/** Enough to tell a title, a header and data apart. */
const LEAST_FIRST_LINES = 8;

/** A comment, or a spreadsheet's last row. */
const REMARK = /^(#(\s|$)|"?(total|sum|mean|average)\b)/i;

const [LINE_FEED, RETURN] = [10, 13];

/** Whole lines of the file. */
interface Block extends Range {
  firstLine: number;
  firstRow: number;
}

const linesOf = (bytes: Uint8Array): string[] => splitLines(new TextDecoder().decode(bytes));

/** Some whole lines from this byte on, and where they end. The last is empty, unless it ends the file. */
async function readLines(source: Source, from: number, least = 1): Promise<{ lines: string[]; to: number }> {
  for (let size = BLOCK_BYTES; size <= MOST_BLOCK_BYTES; size *= 4) {
    const bytes = await source.read(from, size);
    const isLast = from + size >= source.size;
    const end = isLast
      ? bytes.length
      : 1 + Math.max(bytes.lastIndexOf(LINE_FEED), bytes.lastIndexOf(RETURN, -2));
    const lines = linesOf(bytes.subarray(0, end));
    if (isLast || lines.length > least) return { lines, to: from + end };
  }
  throw new UserError(
    `${source.name} has lines that are too long to be CSV. Save traces of this length as .npy.`,
  );
}

export const widthOf = (columns: Column[]): number => columns.reduce((sum, { bytes = 1 }) => sum + bytes, 0);

function describeFault(cell: string, { index, bytes }: Column): string {
  const where = `in column ${formatCount(index + 1)}`;
  if (cell === '') return `has no value ${where}`;
  return `has "${cell.slice(0, 40)}" ${where}, which is not ${bytes === undefined ? 'a number' : `${bytes} bytes in hex`}`;
}

/** Each byte of hex is a value of its own. Lines without data, such as a footer, are passed over. */
function parseRows(lines: string[], layout: Layout, describeLine: (at: number) => string): Float64Array {
  const { columns, mark, separator } = layout;
  const lastIndex = columns.at(-1)?.index ?? 0;
  const rows = splitCells(lines, separator);
  const values = new Float64Array(rows.filter(({ length }) => length > lastIndex).length * widthOf(columns));
  let filled = 0;

  function readRow(cells: string[]): Column | undefined {
    for (const column of columns) {
      const { index, bytes } = column;
      if (bytes === undefined) {
        if (!Number.isFinite((values[filled++] = readNumber(cells[index] ?? '', mark)))) return column;
        continue;
      }
      const digits = hexDigitsOf(cells[index]?.trim() ?? '');
      if (digits?.length !== 2 * bytes) return column;
      for (let at = 0; at < digits.length; at += 2) values[filled++] = parseInt(digits.slice(at, at + 2), 16);
    }
    return undefined;
  }

  for (const [at, cells] of rows.entries()) {
    const start = filled;
    const wrong =
      cells.length > lastIndex ? readRow(cells) : columns.find(({ index }) => index >= cells.length);
    if (!wrong && isNumber(cells[lastIndex + 1]?.trim() ?? ''))
      throw new UserError(`${describeLine(at)} has more values than the other lines.`);
    if (!wrong) continue;
    filled = start;
    const own = columns.map(({ index }) => cells[index]?.trim() ?? '');
    const isHeader = own.every((cell, place) => cell === columns[place]?.heading);
    const hasData = own.some(
      (cell) => isNumber(cell) || isMissing(cell) || (hexDigitsOf(cell)?.length ?? 0) > 8,
    );
    if (hasData && !isHeader && !REMARK.test(lines[at] ?? ''))
      throw new UserError(`${describeLine(at)} ${describeFault(cells[wrong.index]?.trim() ?? '', wrong)}.`);
  }
  return values.subarray(0, filled);
}

/** A long file that is cut short is known for that without going through it. */
async function checkEnd(source: Source, layout: Layout): Promise<void> {
  const [, ...lines] = linesOf(await source.read(source.size - BLOCK_BYTES, BLOCK_BYTES));
  parseRows(lines.slice(-1), layout, () => `${source.name} is cut short: its last line`);
}

export interface Sheet {
  layout: Layout;
  table: Table;
}

/** `adjust` may read the first lines otherwise. */
export async function openSheet(
  source: Source,
  mark: DecimalMark | undefined,
  { report, signal }: Watch,
  adjust = (layout: Layout): Layout => layout,
): Promise<Sheet> {
  const first = await readLines(source, 0, LEAST_FIRST_LINES);
  const layout = adjust(findLayout(first.lines, source.name, mark));
  const width = widthOf(layout.columns);
  if (first.to < source.size) await checkEnd(source, layout);

  function parse(lines: string[], { from, firstLine }: Pick<Block, 'from' | 'firstLine'>): Float64Array {
    const skipped = from === 0 ? layout.skipped : 0;
    return parseRows(
      lines.slice(skipped),
      layout,
      (at) => `Line ${formatCount(firstLine + skipped + at)} of ${source.name}`,
    );
  }

  const blocks: Block[] = [];
  let count = 0;
  for (let [from, firstLine] = [0, 1]; from < source.size;) {
    signal?.throwIfAborted();
    report?.(from / source.size);
    const { lines, to } = from === 0 ? first : await readLines(source, from);
    blocks.push({ from, to, firstLine, firstRow: count });
    count += parse(lines, { from, firstLine }).length / width;
    [from, firstLine] = [to, firstLine + lines.length - 1];
  }

  const readBlock = lastRemembered(async (range) => {
    const block = blocks[range.from] as Block;
    return parse(linesOf(await source.read(block.from, block.to - block.from)), block);
  });
  const read = lastRemembered(async ({ from, to }) => {
    const rows = new Float64Array((to - from) * width);
    let index = countWhile(blocks.length, (at) => (blocks[at]?.firstRow ?? 0) <= from) - 1;
    for (let block; (block = blocks[index]) && block.firstRow < to; index++) {
      const values = await readBlock({ from: index, to: index + 1 });
      const start = Math.max(from, block.firstRow);
      rows.set(
        values.subarray((start - block.firstRow) * width, (to - block.firstRow) * width),
        (start - from) * width,
      );
    }
    return rows;
  });
  const element = { name: 'text', size: 8 };
  return { layout, table: { name: source.name, label: source.name, count, width, element, read } };
}

// A CSV file's data. It is gone through once, to check it and to note where its rows lie.
import { countOf, formatCount } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import { countWhile } from '../../../common/search.ts';
import type { Watch } from '../../core/pace.ts';
import type { Source } from '../tables/source.ts';
import { listSome } from '../tables/table.ts';
import { widthOf } from './columns.ts';
import type { Layout } from './layout.ts';
import { BLOCK_BYTES, endOfBlock, readLines } from './lines.ts';
import { parseRows, type Rows } from './rows.ts';

/** Whole lines of the file. */
interface Block extends Range {
  /** The lines before it. */
  lineCount: number;
  firstRow: number;
}

/** A file, or what follows some of its lines. */
export interface Text extends Source {
  linesBefore: number;
}

export interface Sheet {
  layout: Layout;
  count: number;
  /** On the lines and columns that are left out. */
  notes: string[];
  /** Of each of some rows, the values in these stretches, one after another. */
  read: (rows: Range, stretches: Range[]) => Promise<Float64Array>;
}

/** A long file that is cut short is known for that without going through it. */
async function checkEnd(source: Source, layout: Layout): Promise<void> {
  const [, ...lines] = await readLines(source, source.size - BLOCK_BYTES, source.size);
  parseRows(lines.slice(-1), layout, () => `${source.name} is cut short: its last line`);
}

async function parseBlock(
  text: Text,
  layout: Layout,
  { from, to, lineCount }: Block,
): Promise<Rows & { firstLine: number; lines: number }> {
  const lines = await readLines(text, from, to);
  const skipped = Math.max(0, layout.skipped - lineCount);
  const firstLine = text.linesBefore + lineCount + skipped + 1;
  const rows = parseRows(
    lines.slice(skipped),
    layout,
    (at) => `Line ${formatCount(firstLine + at)} of ${text.name}`,
  );
  return { ...rows, firstLine, lines: lines.length - 1 };
}

function readerOf(text: Text, layout: Layout, blocks: Block[]): Sheet['read'] {
  const width = widthOf(layout.columns);
  let kept: { block: Block; parsing: Promise<Rows> } | undefined;
  return async ({ from, to }, stretches) => {
    const rows = new Float64Array(
      (to - from) * stretches.reduce((sum, each) => sum + each.to - each.from, 0),
    );
    let filled = 0;
    let index = countWhile(blocks.length, (at) => (blocks[at] as Block).firstRow <= from) - 1;
    for (let block; (block = blocks[index]) && block.firstRow < to; index++) {
      // The traces and the inputs beside them go through the blocks together.
      if (kept?.block !== block) kept = { block, parsing: parseBlock(text, layout, block) };
      const { values } = await kept.parsing;
      const end = (to - block.firstRow) * width;
      for (
        let start = Math.max(0, from - block.firstRow) * width;
        start < Math.min(end, values.length);
        start += width
      )
        for (const stretch of stretches)
          for (let at = start + stretch.from; at < start + stretch.to; at++)
            rows[filled++] = values[at] as number;
      // There may be thousands of files, so none holds on to its end.
      if (index === blocks.length - 1 && end >= values.length) kept = undefined;
    }
    return rows;
  };
}

export async function openSheet(text: Text, layout: Layout, { report, signal }: Watch): Promise<Sheet> {
  if (text.size > 2 * BLOCK_BYTES) await checkEnd(text, layout);
  const blocks: Block[] = [];
  // An empty column among the data is one whose values are lost.
  const leftOut = new Set(
    layout.columns.flatMap(({ index, span }, place) =>
      (layout.columns[place + 1]?.index ?? 0) > index + span ? index + span : [],
    ),
  );
  const passedOver = { count: 0, first: 0 };
  let count = 0;
  for (let from = 0, lineCount = 0; from < text.size;) {
    signal?.throwIfAborted();
    report?.(from / text.size);
    const block = { from, to: await endOfBlock(text, from), lineCount, firstRow: count };
    const rows = await parseBlock(text, layout, block);
    if (rows.values.length > 0) blocks.push(block);
    for (const index of rows.leftOut) leftOut.add(index);
    if (passedOver.count === 0) passedOver.first = rows.firstLine + (rows.passedOver[0] ?? 0);
    passedOver.count += rows.passedOver.length;
    count += rows.values.length / widthOf(layout.columns);
    from = block.to;
    lineCount += rows.lines;
  }

  const columns = [...leftOut]
    .sort((a, b) => a - b)
    .map((index) => {
      const heading = layout.otherHeadings.get(index);
      return `column ${formatCount(index + 1)}${heading ? ` ("${heading}")` : ''}`;
    });
  const notes = [
    columns.length > 0 ? `Left out of ${text.name}, as not numbers in most rows: ${listSome(columns)}.` : [],
    passedOver.count > 0
      ? `Left out of ${text.name}, as not data: ${countOf(passedOver.count, 'line')}, from line ${formatCount(passedOver.first)}.`
      : [],
  ].flat();
  return { layout, count, notes, read: readerOf(text, layout, blocks) };
}

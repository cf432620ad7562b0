// A text file's lines, a block at a time.
import { UserError } from '../../../common/errors.ts';
import type { Source } from '../tables/source.ts';
import { splitLines } from './cells.ts';

export const BLOCK_BYTES = 2 ** 19;
const MOST_LINE_BYTES = 2 ** 25;

const LINE_FEED = 10;
const RETURN = 13;

/** The last is empty, unless the bytes end without a line break. */
export async function readLines(source: Source, from: number, to: number): Promise<string[]> {
  return splitLines(new TextDecoder().decode(await source.read(from, to - from)));
}

/** Where a block of whole lines ends, if it starts at this byte. A line that is longer than a block is one by itself. */
export async function endOfBlock(source: Source, from: number): Promise<number> {
  for (let at = from; at - from < MOST_LINE_BYTES; at += BLOCK_BYTES - 1) {
    if (at + BLOCK_BYTES >= source.size) return source.size;
    const bytes = await source.read(at, BLOCK_BYTES);
    // A return in the last place may have its line feed still to come.
    const feed = bytes.lastIndexOf(LINE_FEED);
    const last = Math.max(feed, feed + 1 + bytes.subarray(feed + 1, -1).lastIndexOf(RETURN));
    if (last >= 0) return at + last + 1;
  }
  throw new UserError(
    `${source.name} has a line of more than the limit of 32 MiB. Save traces of this length as .npy.`,
  );
}

/** Enough to tell a title, a header and data apart. Lines that fill a block are no titles, so fewer of them do. */
const LEAST_LINES = 8;
const LEAST_LONG_LINES = 4;
const MOST_FIRST_CHARACTERS = 2 ** 25;

export async function firstLinesOf(source: Source): Promise<string[]> {
  let lines: string[] = [];
  let from = 0;
  const areEnough = (): boolean =>
    lines.length > LEAST_LINES ||
    from > MOST_FIRST_CHARACTERS ||
    lines.filter(({ length }) => length > BLOCK_BYTES).length >= LEAST_LONG_LINES;
  while (from < source.size && !areEnough()) {
    const to = await endOfBlock(source, from);
    lines = lines.slice(0, -1).concat(await readLines(source, from, to));
    from = to;
  }
  return lines;
}

/** Where the line after the first so many begins. */
export async function startOfLine(source: Source, skipped: number): Promise<number> {
  let left = skipped;
  for (let from = 0; from < source.size; from += BLOCK_BYTES) {
    const bytes = await source.read(from, BLOCK_BYTES + 1);
    for (let at = 0; at < Math.min(bytes.length, BLOCK_BYTES); at++) {
      const isEnd = bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED);
      if (isEnd && --left === 0) return from + at + 1;
    }
  }
  return source.size;
}

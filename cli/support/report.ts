// What the commands print.
import { formatCount } from '../../common/format.ts';
import { fromWords } from '../../common/numbers.ts';

/** Names from a user's files must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '\ufffd');
}

/** Nor may they start a line, which could pass for one of ours. */
export function oneLine(text: string): string {
  return text.replace(/[\n\u2028\u2029]/g, '\ufffd');
}

export function table(cells: string[][], indent = ''): string {
  const rows = cells.map((row) => row.map(oneLine));
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

/** A function's result in JSON. All 64 bits are text, since many readers round a number above 2^53. */
export function returnFields(words: number[]): { return?: number; return64?: string } {
  return { return: words[0], return64: words.length === 2 ? String(fromWords(words)) : undefined };
}

/** Prints `value` for a program, or `paragraphs` for a person. */
export function report(json: boolean | undefined, value: object, ...paragraphs: (string | null)[]): void {
  process.stdout.write(
    json ? JSON.stringify(value) : printable(paragraphs.filter((paragraph) => paragraph).join('\n\n')),
  );
  // A write that fills the disk stops short, and only the next one fails.
  process.stdout.write('\n');
}

/** A line on stderr. On a terminal it takes the place of the progress, which goes on below it. */
export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

interface Progress {
  update: (done: number) => void;
  clear: () => void;
}

/** Says how far a long job is on stderr: on one line of a terminal, and seldom in a log. */
function showProgress(total: number, describe: (done: number) => string): Progress {
  const { stderr } = process;
  const start = performance.now();
  let last = start;
  const clear = (): void => {
    if (stderr.isTTY && last > start) stderr.write('\r\x1b[K');
  };
  return {
    clear,
    update(done) {
      const now = performance.now();
      if (done === 0 || now - last < (stderr.isTTY ? 200 : 5000)) return;
      clear();
      last = now;
      const left = Math.ceil((((now - start) / done) * (total - done)) / 1000);
      stderr.write(`${describe(done)}, about ${left} s left${stderr.isTTY ? '' : '\n'}`);
    },
  };
}

export function progressOf(total: number, unit = 'traces'): Progress {
  return showProgress(total, (done) => `${formatCount(done)} of ${formatCount(total)} ${unit}`);
}

/** It is told a share from 0 to 1. */
export function progressInPercent(): Progress {
  return showProgress(1, (done) => `${Math.floor(100 * done)}%`);
}

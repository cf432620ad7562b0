import { countWhile } from '../debugging/search.ts';
import type { Range } from '../tracing/window.ts';
import { readSequences, type SourceLine } from './dwarf.ts';
import type { Firmware } from './elf.ts';

/** Between a firmware's addresses and the lines of its source. It is empty unless built with -g. */
export class LineTable {
  /** Addresses, in order. */
  private readonly stretches: (Range & SourceLine)[] = [];

  constructor({ debug, symbols }: Firmware) {
    // A linker leaves the rows of code that it has discarded at address 0.
    const startsAtZero = symbols.some(({ kind, value }) => kind === 'function' && value <= 1);
    for (const rows of readSequences(debug)) {
      if (rows[0]?.address === 0 && !startsAtZero) continue;
      let source: SourceLine | undefined;
      for (const [index, { address: from, file, line }] of rows.entries()) {
        // Code of no one line counts with the line before it, so that a debugger has one to show.
        if (line > 0) source = { file, line };
        const to = rows[index + 1]?.address ?? from;
        if (source && to > from) this.stretches.push({ from, to, ...source });
      }
    }
    this.stretches.sort((a, b) => a.from - b.from);
  }

  lineAt(address: number): SourceLine | undefined {
    const { stretches } = this;
    const begun = countWhile(stretches.length, (index) => (stretches[index]?.from ?? 0) <= address);
    const stretch = stretches[begun - 1];
    return stretch && address < stretch.to ? { file: stretch.file, line: stretch.line } : undefined;
  }

  addressesOf({ file, line }: SourceLine): Range[] {
    return this.stretches.filter((stretch) => stretch.line === line && stretch.file === file);
  }

  /** For each file, the lines that have code, in order. */
  linesWithCode(): Map<string, number[]> {
    const files = new Map<string, Set<number>>();
    for (const { file, line } of this.stretches) files.set(file, (files.get(file) ?? new Set()).add(line));
    return new Map(Array.from(files, ([file, lines]) => [file, [...lines].sort((a, b) => a - b)]));
  }
}

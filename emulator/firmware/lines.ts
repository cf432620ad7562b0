import type { Range } from '../../common/range.ts';
import { countWhile } from '../../common/search.ts';
import { readSequences, type Sequence, type SourceLine } from './dwarf.ts';
import type { Firmware } from './elf.ts';
import { declarationsAtZero } from './functions.ts';
import { isInSegment } from './segments.ts';

const startOf = ({ rows }: Sequence): number => rows[0]?.address ?? NaN;
const endOf = ({ rows }: Sequence): number => rows.at(-1)?.address ?? NaN;

/** Of the sequences that start at address 0, the one of the code that is really there, if that has any. */
function realSequenceAtZero(firmware: Firmware, sequences: Sequence[]): Sequence | undefined {
  const functions = firmware.symbols.filter(({ kind }) => kind === 'function');
  const first = functions.find(({ value }) => value <= 1);
  if (!first) return undefined;
  // A sequence ends where a function does, or after the padding that follows.
  const ends = new Set(functions.map(({ value, size }) => value - (value % 2) + size));
  const fitting = sequences.filter(
    (sequence) => first.size === 0 || ends.has(endOf(sequence)) || ends.has(endOf(sequence) - 2),
  );
  const { real, lineTables } = declarationsAtZero(firmware);
  if (!real) return fitting.find(({ lineTable }) => !lineTables.has(lineTable));

  const distance = ({ rows }: Sequence): number => {
    const after = (rows[0]?.line ?? 0) - (real.line ?? 0);
    return after < 0 ? Number.MAX_SAFE_INTEGER : after;
  };
  return fitting
    .filter(({ lineTable }) => lineTable === real.lineTable)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** A linker leaves the rows of code that it has discarded at address 0, or at one where nothing is. */
function linkedSequences(firmware: Firmware): Sequence[] {
  const sequences = readSequences(firmware.debug);
  const isLoaded = (start: number): boolean =>
    firmware.segments.some((segment) => isInSegment(segment, start));
  const atZero = realSequenceAtZero(
    firmware,
    sequences.filter((sequence) => startOf(sequence) === 0),
  );
  return sequences.filter((sequence) =>
    startOf(sequence) === 0 ? sequence === atZero : isLoaded(startOf(sequence)),
  );
}

/** Between a firmware's addresses and the lines of its source. It is empty unless built with -g. */
export class LineTable {
  /** Addresses, in order. */
  private readonly stretches: (Range & SourceLine)[] = [];

  constructor(firmware: Firmware) {
    for (const { rows } of linkedSequences(firmware)) {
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

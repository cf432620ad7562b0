// Cuts an excerpt out of the firmware's source. docs/internals/writing-a-lesson.md says how a text asks for one.
import { functionIn } from '../../../lessons/papers/listings.ts';
import { highlight, type Piece } from '../../scope/highlight.ts';

export interface Line {
  /** In spaces, beyond that of the excerpt's leftmost line. */
  indent: number;
  pieces: Piece[];
  role?: 'marked' | 'added' | 'removed' | 'gap';
}

/** Some text of one line; or `FIRST ... LAST`, with some text of each end of a run of lines. */
type Place = string;

export interface Selection {
  source: string;
  /** Without it, the whole file. */
  functionName?: string;
  /** In the source's order. Without any, all lines. */
  places: Place[];
  hidesComments?: boolean;
}

const GAP: Line = { indent: 0, pieces: [{ text: '⋯', kind: 'comment' }], role: 'gap' };

const textOf = ({ pieces }: Pick<Line, 'pieces'>): string => pieces.map(({ text }) => text).join('');

function lineOf(pieces: Piece[]): Line {
  const indent = Math.max(0, textOf({ pieces }).search(/\S/));
  const [first, ...rest] = pieces;
  return { indent, pieces: first ? [{ ...first, text: first.text.trimStart() }, ...rest] : [] };
}

function indexOfText(lines: Line[], text: string, start: number): number {
  const index = lines.findIndex((line, at) => at >= start && textOf(line).includes(text));
  if (index < 0) throw new Error(`No line has "${text}" where it is looked for.`);
  return index;
}

/** The first lines from `start` on that fit the place. */
function linesAt(lines: Line[], place: Place, start = 0): Line[] {
  const [first = '', last] = place.split(' ... ');
  const from = indexOfText(lines, first, start);
  const to = last === undefined ? from : indexOfText(lines, last, from + 1);
  return lines.slice(from, to + 1);
}

const isBlank = (line: Line): boolean => textOf(line).trim() === '';

function withoutComments(lines: Line[]): Line[] {
  return lines.flatMap((line) => {
    const bare = { ...line, pieces: line.pieces.filter(({ kind }) => kind !== 'comment') };
    return isBlank(bare) && !isBlank(line) ? [] : bare;
  });
}

/** A gap stands between two places that have code between them. */
function linesAtAll(lines: Line[], places: Place[]): Line[] {
  const chosen: Line[] = [];
  let next = 0;
  for (const place of places) {
    const run = linesAt(lines, place, next);
    const from = lines.findIndex((line) => run.includes(line));
    if (next > 0 && !lines.slice(next, from).every(isBlank)) chosen.push(GAP);
    chosen.push(...run);
    next = from + run.length;
  }
  return chosen;
}

export function cut({ source, functionName, places, hidesComments }: Selection): Line[] {
  const all = highlight(functionName ? functionIn(source, functionName) : source).map(lineOf);
  const kept = hidesComments ? withoutComments(all) : all;
  const lines = places.length > 0 ? linesAtAll(kept, places) : kept;
  const margin = Math.min(
    ...lines.filter((line) => line !== GAP && !isBlank(line)).map(({ indent }) => indent),
  );
  return lines.map((line) => ({ ...line, indent: Math.max(0, line.indent - margin) }));
}

export function withRole(lines: Line[], role: Line['role'], places: Place[]): Line[] {
  const chosen = places.flatMap((place) => linesAt(lines, place));
  return lines.map((line) => (chosen.includes(line) ? { ...line, role } : line));
}

/** The shortest list of lines that has both versions in it. Indentation alone is no change. */
export function diff(oldLines: Line[], newLines: Line[]): Line[] {
  const before = oldLines.filter((line) => !isBlank(line));
  const after = newLines.filter((line) => !isBlank(line));
  const known = new Map<string, Line[]>();

  function from(oldIndex: number, newIndex: number): Line[] {
    const key = `${oldIndex} ${newIndex}`;
    const lines = known.get(key) ?? shortestFrom(oldIndex, newIndex);
    known.set(key, lines);
    return lines;
  }

  function shortestFrom(oldIndex: number, newIndex: number): Line[] {
    const oldLine = before[oldIndex];
    const newLine = after[newIndex];
    if (oldLine && newLine && textOf(oldLine).trim() === textOf(newLine).trim())
      return [newLine, ...from(oldIndex + 1, newIndex + 1)];
    const ways: Line[][] = [];
    if (oldLine) ways.push([{ role: 'removed', ...oldLine }, ...from(oldIndex + 1, newIndex)]);
    if (newLine) ways.push([{ role: 'added', ...newLine }, ...from(oldIndex, newIndex + 1)]);
    return ways.sort((a, b) => a.length - b.length)[0] ?? [];
  }

  return from(0, 0);
}

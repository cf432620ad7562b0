// The debugger's steps. Each goes from a sample to the first sample of another instruction or line.
import type { Range } from '../../common/range.ts';
import type { Work } from '../workers/work.ts';
import type { Track } from './track.ts';

export type Stride = 'instruction' | 'line';
export type Direction = 1 | -1;

/** A search looks this far at first, and twice as far each time that it finds nothing. */
const FIRST_REACH = 256;

interface Beginnings {
  first?: number;
  last?: number;
}

/** The first and the last sample in the range at which a new instruction, or a new line, begins. */
function* beginningsIn(track: Track, range: Range, stride: Stride): Work<Beginnings> {
  const names = new Map<number, string>();
  const lineAt = (address: number): string => {
    if (!names.has(address)) names.set(address, JSON.stringify(track.lines.lineAt(address) ?? null));
    return names.get(address) ?? '';
  };
  const found: Beginnings = {};
  let previous = '';
  yield* track.scan({ from: range.from - 1, to: range.to }, (address, from) => {
    const line = lineAt(address);
    if (from >= range.from && (stride === 'instruction' || line !== previous)) {
      found.first ??= from;
      found.last = from;
    }
    previous = line;
  });
  return found;
}

/** Going back from the middle of an instruction or line leads to its own start. Null at either end. */
export function* step(
  track: Track,
  position: number,
  stride: Stride,
  direction: Direction,
): Work<number | null> {
  let edge = Math.min(track.length, direction > 0 ? position + 1 : position);
  for (let reach = FIRST_REACH; direction > 0 ? edge < track.length : edge > 0; reach *= 2) {
    const next = Math.max(0, edge + direction * reach);
    const range = { from: Math.min(edge, next), to: Math.max(edge, next) };
    const { first, last } = yield* beginningsIn(track, range, stride);
    const found = direction > 0 ? first : last;
    if (found !== undefined) return found;
    edge = next;
  }
  return null;
}

// A waveform with its extremes worked out in advance, so that a view costs the same at any zoom.
import type { Range } from '../../common/range.ts';

type Samples = Int16Array | Float32Array;

/** Each level has an entry for this many of the level below. All the levels add 2/15 to the memory. */
const BRANCHING = 16;

interface Level {
  lows: Samples;
  highs: Samples;
}

/** Its arrays share one buffer, so that it moves between threads without a copy. */
export interface Pyramid {
  samples: Samples;
  /** The first is the samples themselves. */
  levels: Level[];
  /** Sample units to a leaked bit. */
  scale: number;
}

/** A stretch of a waveform in leaked bits. Column i covers `step` samples from `from + i * step`. */
export interface View {
  from: number;
  step: number;
  lows: Float32Array;
  highs: Float32Array;
}

/** All zeros. Fill in its samples, and then `summarise` it. */
export function emptyPyramid(
  Type: Int16ArrayConstructor | Float32ArrayConstructor,
  length: number,
  scale: number,
): Pyramid {
  const sizes = [];
  for (let size = length; size > BRANCHING;) sizes.push((size = Math.ceil(size / BRANCHING)));
  const all = new Type(sizes.reduce((total, size) => total + 2 * size, length));
  let used = 0;
  const take = (size: number): Samples => all.subarray(used, (used += size));
  const samples = take(length);
  const levels = sizes.map((size) => ({ lows: take(size), highs: take(size) }));
  return { samples, levels: [{ lows: samples, highs: samples }, ...levels], scale };
}

/** Gives each entry of `target` the extremes of `width` entries of `source`, starting at `first`. */
function condense(source: Level, first: number, width: number, target: Level): void {
  const { lows, highs } = source;
  for (let entry = 0, index = first; entry < target.lows.length; entry++) {
    let low = Infinity;
    let high = -Infinity;
    for (const end = Math.min(lows.length, index + width); index < end; index++) {
      low = Math.min(low, lows[index] ?? low);
      high = Math.max(high, highs[index] ?? high);
    }
    target.lows[entry] = low;
    target.highs[entry] = high;
  }
}

const ENTRIES_PER_TURN = 2 ** 16;

export function* summarise({ levels }: Pyramid): Generator<undefined, void, void> {
  for (const [index, { lows, highs }] of levels.entries()) {
    const below = levels[index - 1];
    for (let from = 0; below && from < lows.length; from += ENTRIES_PER_TURN) {
      const to = from + ENTRIES_PER_TURN;
      const part = { lows: lows.subarray(from, to), highs: highs.subarray(from, to) };
      condense(below, from * BRANCHING, BRANCHING, part);
      yield;
    }
  }
}

/**
 * About `columns` columns at most. They are a power of two wide and start at its multiples, so that
 * panning moves the picture without changing it.
 */
export function viewOf({ samples, levels, scale }: Pyramid, range: Range, columns: number): View {
  const from = Math.max(0, range.from);
  const to = Math.min(samples.length, range.to);
  const span = Number.isFinite(range.to) ? range.to - range.from : to - from;
  let step = 1;
  while (step * columns < span) step *= 2;
  const first = Math.floor(from / step);
  const count = to > from ? Math.ceil(to / step) - first : 0;

  let height = 0;
  while (height + 1 < levels.length && BRANCHING ** (height + 1) <= step) height++;
  const width = step / BRANCHING ** height;
  const view = { lows: new Float32Array(count), highs: new Float32Array(count) };
  condense(levels[height] as Level, first * width, width, view);
  const inBits = (values: Float32Array): Float32Array => values.map((value) => value / scale);
  return { from: first * step, step, lows: inBits(view.lows), highs: inBits(view.highs) };
}

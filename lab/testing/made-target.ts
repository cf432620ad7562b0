// A target of traces that a test makes up, in two groups.
import { splitRange } from '../../common/range.ts';

/** Uniform on (0, 1), by Mulberry32. */
export function uniform(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b_79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (((mixed ^ (mixed >>> 14)) >>> 0) + 0.5) / 2 ** 32;
  };
}

export function normal(random) {
  return Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
}

/** The rows may differ in length. */
export function madeTarget(rows, groups, { Type = Float64Array, batchSize = 50 } = {}) {
  return {
    traceCount: rows.length,
    sampleCount: rows[0].length,
    hasGroups: true,
    async *capture(range) {
      for (const { from, to } of splitRange(range, batchSize)) {
        const batch = rows.slice(from, to);
        const width = Math.max(...batch.map(({ length }) => length));
        const samples = new Type(batch.length * width);
        for (const [index, row] of batch.entries()) samples.set(row, index * width);
        yield { samples, count: batch.length, width, groups: Uint8Array.from(groups.slice(from, to)) };
      }
    },
  };
}

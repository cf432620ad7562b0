// The second-order test for one block of pairs of samples at a time. See pairs.c.
import { Instance } from '../instance.ts';
import type { Centres, Traces } from './kernels.ts';

/** The most samples along a side of a block. As in pairs.c. */
export const BLOCK_SIDE = 1024;

/** The arrays in a `Strongest` of pairs.c. */
const ARRAYS_PER_AXIS = 4;

/** Something for each axis of a block. */
export interface Axes<Value> {
  rows: Value;
  columns: Value;
}

/** For each sample, the strongest pair that it is in. */
export interface Strongest {
  /** Of two sets, what both bear out for one and the same pair. */
  t: Float64Array;
  /** The pair's other sample. */
  partners: Float64Array;
  /** The t of its strongest pair in each set alone. */
  sets: Float64Array[];
}

/** Samples and partners count from the start of their axis. */
interface BlockResult extends Axes<Strongest> {
  /** The pairs past the threshold. */
  crossings: number;
}

interface Exports {
  pairs_new(setCount: number): number;
  pairs_begin(self: number, rows: number, columns: number, isDiagonal: number): void;
  pairs_centre(self: number, group: number, axis: number, means: number, deviations: number): void;
  pairs_add(
    self: number,
    type: number,
    count: number,
    rows: number,
    rowWidth: number,
    columns: number,
    columnWidth: number,
    groups: number,
  ): void;
  pairs_finish(self: number, threshold: number, strongest: number): number;
}

/** Begin a block, add every trace, and finish it. The next block uses the same memory. */
export class PairBlock extends Instance<Exports> {
  private readonly self: number;
  private lengths: Axes<number> = { rows: 0, columns: 0 };

  /** Two sums in float64 for each pair in each group. */
  static bytes(setCount: number): number {
    return 32 * setCount * BLOCK_SIDE ** 2;
  }

  constructor(
    kernels: WebAssembly.Module,
    private readonly setCount: number,
  ) {
    super(kernels);
    this.self = this.exports.pairs_new(setCount);
    if (!this.self) throw new Error('The statistics ran out of memory.');
  }

  /** On the diagonal the rows and the columns are the same samples, and each pair of them is tested once. */
  begin(groups: Axes<Centres>[], isDiagonal: boolean): void {
    const first = groups[0] as Axes<Centres>;
    this.lengths = { rows: first.rows.means.length, columns: first.columns.means.length };
    this.exports.pairs_begin(this.self, this.lengths.rows, this.lengths.columns, Number(isDiagonal));
    for (const [group, { rows, columns }] of groups.entries()) {
      for (const [axis, { means, deviations }] of [rows, columns].entries()) {
        this.with([means, deviations], [], (meansAt, deviationsAt) => {
          this.exports.pairs_centre(this.self, group, axis, meansAt, deviationsAt);
        });
      }
    }
  }

  /** The same traces, cropped to each axis. `groups` is as for `Welch`. */
  add({ rows, columns }: Axes<Traces>, groups: Uint8Array): void {
    const type = Math.log2(rows.samples.BYTES_PER_ELEMENT) - 1;
    this.with([rows.samples, columns.samples, groups], [], (rowsAt, columnsAt, groupsAt) => {
      this.exports.pairs_add(
        this.self,
        type,
        rows.count,
        rowsAt,
        rows.width,
        columnsAt,
        columns.width,
        groupsAt,
      );
    });
  }

  finish(threshold: number): BlockResult {
    const { lengths, setCount } = this;
    const values = new Float64Array(2 * ARRAYS_PER_AXIS * BLOCK_SIDE);
    const crossings = this.with([], [values], (at) => this.exports.pairs_finish(this.self, threshold, at));
    function strongestOf(axis: number, length: number): Strongest {
      const array = (index: number): Float64Array =>
        values.subarray((axis * ARRAYS_PER_AXIS + index) * BLOCK_SIDE).slice(0, length);
      return { t: array(0), partners: array(1), sets: [array(2), array(3)].slice(0, setCount) };
    }
    return { rows: strongestOf(0, lengths.rows), columns: strongestOf(1, lengths.columns), crossings };
  }
}

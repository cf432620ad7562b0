// The streaming statistics: construct, add batches of traces, read the result.
import type { Range } from '../../common/range.ts';
import { Instance } from '../instance.ts';
import { Intake, type Samples, type Traces } from './intake.ts';

export type { Samples, Traces };

/** For each of the 256 guesses: its statistic of the greatest size, and the sample where that is. */
export interface Peaks {
  heights: Float64Array;
  positions: Float64Array;
}

/** What each guess predicts of a trace, and how that is compared with the samples. */
export interface Hypothesis {
  /** 256 values, indexed by label ^ guess; or, for correlation, 65,536 by label * 256 + guess. */
  table: Float64Array;
  /** A mask of the table's bits, for the mean of their differences of means. Without it, correlation. */
  bits?: number;
}

/** As in the C files here. */
const TILE_WIDTH = 64;

/** Each pass over the sums by label costs as much as some hundreds of traces do. */
const ROWS_PER_PART = 128;

type Add = (
  self: number,
  samples: number,
  type: number,
  count: number,
  width: number,
  labels: number,
) => number;
interface Exports {
  correlation_new(partCount: number): number;
  correlation_add: Add;
  correlation_peaks(
    self: number,
    part: number,
    table: number,
    full: number,
    peaks: number,
    positions: number,
  ): void;
  correlation_curve(
    self: number,
    part: number,
    table: number,
    full: number,
    guess: number,
    curve: number,
  ): void;
  difference_peaks: Exports['correlation_peaks'];
  difference_curve: Exports['correlation_curve'];
  spread_variances(self: number, variances: number): void;
  spread_snr(self: number, part: number, ratios: number): void;
  overwriting_new(partCount: number, box: number): number;
  overwriting_add: Add;
  overwriting_peaks(self: number, part: number, peaks: number, positions: number): void;
  overwriting_curve(self: number, part: number, guess: number, curve: number): void;
  covariance_new(width: number): number;
  covariance_add: Add;
  covariance_values(self: number, means: number, matrix: number): void;
  welch_new(order: number, setCount: number): number;
  welch_add: Add;
  welch_values(self: number, set: number, firstTile: number, endTile: number, values: number): void;
  welch_means(self: number, group: number, means: number): void;
  welch_deviations(self: number, group: number, deviations: number): void;
}

/** Each is an instance of its own, so that its memory goes when it does. */
abstract class Statistic extends Instance<Exports> {
  /** The kernel's sums. */
  protected readonly self: number;
  /** Of the longest trace so far. Shorter ones count as zeros past their end. */
  protected width = 0;
  private readonly intake: Intake;

  /** `create` makes the sums. `rows` is how many traces the kernel does best to get at once. */
  constructor(
    kernels: WebAssembly.Module,
    name: 'correlation' | 'overwriting' | 'covariance' | 'welch',
    create: (instance: Instance<Exports>) => number,
    rows = 1,
  ) {
    super(kernels);
    this.self = create(this);
    this.intake = new Intake(this, rows, (samples, type, count, width, labels) => {
      if (!this.exports[`${name}_add`](this.self, samples, type, count, width, labels))
        throw new Error('The statistics ran out of memory.');
      this.width = Math.max(this.width, width);
    });
  }

  /** Each statistic says what its labels are. With a range, only those samples of each trace are added. */
  add(traces: Traces, labels: Uint8Array = new Uint8Array(), samples?: Range): void {
    this.intake.take(traces, labels, samples);
  }

  /** A value for each sample, from a kernel that writes whole tiles. */
  protected perSample(inputs: Float64Array[], write: (...pointers: number[]) => void): Float64Array {
    this.intake.flush();
    const values = new Float64Array(TILE_WIDTH * Math.ceil(this.width / TILE_WIDTH));
    this.with(inputs, [values], write);
    return values.subarray(0, this.width);
  }

  /** A peak for each guess, from a kernel that writes their heights and their positions. */
  protected perGuess(inputs: Float64Array[], write: (...pointers: number[]) => void): Peaks {
    this.intake.flush();
    const heights = new Float64Array(256);
    const positions = new Float64Array(256);
    this.with(inputs, [heights, positions], write);
    return { heights, positions };
  }
}

/** Traces summed by each part's label, and the statistics that those sums give. A trace has a label for each part. */
export class Correlation extends Statistic {
  static bytesPerSample(partCount: number): number {
    return 8 * (3 + 256 * partCount);
  }

  constructor(kernels: WebAssembly.Module, partCount: number) {
    super(
      kernels,
      'correlation',
      ({ exports }) => exports.correlation_new(partCount),
      ROWS_PER_PART * partCount,
    );
  }

  peaks(part: number, { table, bits }: Hypothesis): Peaks {
    const { exports, self } = this;
    return this.perGuess([table], (tableAt, heights, positions) => {
      if (bits) exports.difference_peaks(self, part, tableAt, bits, heights, positions);
      else exports.correlation_peaks(self, part, tableAt, Number(table.length > 256), heights, positions);
    });
  }

  curve(part: number, { table, bits }: Hypothesis, guess: number): Float64Array {
    const { exports, self } = this;
    return this.perSample([table], (tableAt, curve) => {
      if (bits) exports.difference_curve(self, part, tableAt, bits, guess, curve);
      else exports.correlation_curve(self, part, tableAt, Number(table.length > 256), guess, curve);
    });
  }

  variances(): Float64Array {
    return this.perSample([], (variances) => this.exports.spread_variances(this.self, variances));
  }

  /** The variance of the labels' means over the mean of their variances, each weighted by its traces. */
  snr(part: number): Float64Array {
    return this.perSample([], (ratios) => this.exports.spread_snr(this.self, part, ratios));
  }
}

/**
 * Correlation with the bits that flip between `box[label ^ guess]` and a second known byte.
 * For each part, a trace has the label and then the second byte.
 */
export class Overwriting extends Statistic {
  constructor(kernels: WebAssembly.Module, partCount: number, box: Uint8Array) {
    // Each batch is a pass of its own, so that rounding does not depend on how the samples are shared.
    super(kernels, 'overwriting', (instance) =>
      instance.with([box], [], (boxAt) => instance.exports.overwriting_new(partCount, boxAt)),
    );
  }

  peaks(part: number): Peaks {
    return this.perGuess([], (heights, positions) =>
      this.exports.overwriting_peaks(this.self, part, heights, positions),
    );
  }

  curve(part: number, guess: number): Float64Array {
    return this.perSample([], (curve) => this.exports.overwriting_curve(this.self, part, guess, curve));
  }
}

export interface Moments {
  means: Float64Array;
  /** The covariance of samples i and j is at i * width + j. */
  matrix: Float64Array;
}

/** The covariance of every sample with every other, for traces of one small width. They have no labels. */
export class Covariance extends Statistic {
  constructor(
    kernels: WebAssembly.Module,
    private readonly sampleCount: number,
  ) {
    super(kernels, 'covariance', ({ exports }) => exports.covariance_new(sampleCount));
  }

  values(): Moments {
    const means = new Float64Array(this.sampleCount);
    const matrix = new Float64Array(this.sampleCount ** 2);
    this.with([], [means, matrix], (meansAt, matrixAt) => {
      this.exports.covariance_values(this.self, meansAt, matrixAt);
    });
    return { means, matrix };
  }
}

/** One group's mean and standard deviation at each sample. */
export interface Centres {
  means: Float64Array;
  deviations: Float64Array;
}

/**
 * Welch's t of group 0 against group 1: of their means at order 1, of their variances at order 2.
 * A trace's label is its group: 0 or 1; or, for one of a second set, 2 or 3.
 */
export class Welch extends Statistic {
  static bytesPerSample(order: 1 | 2, setCount = 1): number {
    return 8 * (1 + 4 * order) * setCount;
  }

  constructor(kernels: WebAssembly.Module, order: 1 | 2, setCount = 1) {
    super(kernels, 'welch', ({ exports }) => exports.welch_new(order, setCount));
  }

  means(group: number): Float64Array {
    return this.perSample([], (means) => this.exports.welch_means(this.self, group, means));
  }

  deviations(group: number): Float64Array {
    return this.perSample([], (deviations) => this.exports.welch_deviations(this.self, group, deviations));
  }

  /** Of one set, at all samples or at some. The range may reach past their end. */
  values(set = 0, { from, to } = { from: 0, to: Infinity }): Float64Array {
    const end = Math.min(to, this.width);
    if (end <= from) return new Float64Array();
    const firstTile = Math.floor(from / TILE_WIDTH);
    const endTile = Math.ceil(end / TILE_WIDTH);
    const values = new Float64Array(TILE_WIDTH * (endTile - firstTile));
    this.with([], [values], (valuesAt) => {
      this.exports.welch_values(this.self, set, firstTile, endTile, valuesAt);
    });
    return values.subarray(from - TILE_WIDTH * firstTile, end - TILE_WIDTH * firstTile);
  }
}

// Gathers batches of traces in a kernel's memory, until there are enough to be worth a pass over its sums.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Instance } from '../instance.ts';

export type Samples = Int16Array | Float32Array | Float64Array;

/** `count` traces, one after another, each of `width` samples. */
export interface Traces {
  samples: Samples;
  count: number;
  width: number;
}

/** No more than this waits, however few traces that is. */
const MOST_BYTES = 24 * 2 ** 20;

/** `type` is a `SampleType` of tiles.h. `samples` and `labels` are pointers. */
type Pass = (samples: number, type: number, count: number, width: number, labels: number) => void;

export class Intake {
  private room = { start: 0, size: 0 };
  private shape = { sampleSize: 0, width: 0 };
  private count = 0;
  private labels: Uint8Array[] = [];

  constructor(
    private readonly instance: Instance<object>,
    private readonly rows: number,
    private readonly pass: Pass,
  ) {}

  private makeRoom(size: number): void {
    if (size <= this.room.size) return;
    const { free, malloc } = this.instance.exports;
    free(this.room.start);
    this.room = { start: malloc(size), size };
    if (!this.room.start) throw new Error('The statistics ran out of memory.');
  }

  /** Takes these samples of each trace. The range may reach past their end. */
  take(traces: Traces, labels: Uint8Array, { from, to } = { from: 0, to: Infinity }): void {
    const { samples, count } = traces;
    const width = Math.max(0, Math.min(to, traces.width) - from);
    const { BYTES_PER_ELEMENT: sampleSize } = samples;
    if (sampleSize !== this.shape.sampleSize || width !== this.shape.width) this.flush();
    this.shape = { sampleSize, width };
    const rowSize = width * sampleSize;
    const most = Math.max(count, Math.min(this.rows, Math.floor(MOST_BYTES / rowSize)));
    if (this.count + count > most) this.flush();
    this.makeRoom(most * rowSize);

    const memory = new Uint8Array(this.instance.exports.memory.buffer);
    for (let row = 0; row < count && width > 0; row++) {
      const start = samples.byteOffset + (row * traces.width + from) * sampleSize;
      memory.set(
        new Uint8Array(samples.buffer, start, rowSize),
        this.room.start + (this.count + row) * rowSize,
      );
    }
    this.labels.push(labels.slice());
    this.count += count;
    if (this.count >= most) this.flush();
  }

  flush(): void {
    const { count, shape, labels } = this;
    this.count = 0;
    this.labels = [];
    if (count === 0) return;
    this.instance.with([concatBytes(...labels)], [], (labelsAt) => {
      this.pass(this.room.start, Math.log2(shape.sampleSize) - 1, count, shape.width, labelsAt);
    });
  }
}

// What a device holds before each call of a capture, where every call changes it. Calls are made in any order
// and on any worker, so each worker follows the changes itself, without a trace.
import type { Sampling } from '../../emulator/tracing/recorder.ts';

const CALLS_PER_CHECKPOINT = 256;

const NO_SAMPLES = new Int16Array();

export class History {
  private readonly checkpoints: Uint8Array[][];
  private latest: { index: number; kept: Uint8Array[] };

  constructor(
    installed: Uint8Array[],
    /** What call number `index` makes of what it finds. */
    private readonly advance: (kept: Uint8Array[], index: number) => Sampling<Uint8Array[]>,
  ) {
    this.checkpoints = [installed];
    this.latest = { index: 0, kept: installed };
  }

  *before(wanted: number): Sampling<Uint8Array[]> {
    const nearest = Math.min(Math.floor(wanted / CALLS_PER_CHECKPOINT), this.checkpoints.length - 1);
    const checkpoint = { index: nearest * CALLS_PER_CHECKPOINT, kept: this.checkpoints[nearest] ?? [] };
    if (this.latest.index > wanted || this.latest.index < checkpoint.index) this.latest = checkpoint;
    while (this.latest.index < wanted) {
      const { index, kept } = this.latest;
      this.latest = { index: index + 1, kept: yield* this.advance(kept, index) };
      if (index + 1 === this.checkpoints.length * CALLS_PER_CHECKPOINT)
        this.checkpoints.push(this.latest.kept);
      yield NO_SAMPLES;
    }
    return this.latest.kept;
  }
}

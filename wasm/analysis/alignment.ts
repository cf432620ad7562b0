// The kernels of alignment.c. A trace is given with `reach` more samples on either side than the reference has.
import { Instance } from '../instance.ts';

interface Exports {
  alignment_offset(pattern: number, length: number, trace: number, offsetCount: number): number;
  alignment_path(
    reference: number,
    length: number,
    trace: number,
    offsetCount: number,
    jump: number,
    slide: number,
    offsets: number,
  ): number;
}

export class Aligner extends Instance<Exports> {
  /** How much later the pattern comes in the trace. */
  shift(pattern: Float32Array, trace: Float32Array, reach: number): number {
    const offset = this.with([pattern, trace], [], (patternAt, traceAt) =>
      this.exports.alignment_offset(patternAt, pattern.length, traceAt, 2 * reach + 1),
    );
    return offset - reach;
  }

  /** The same for each sample. A change costs `jump`, and `slide` for each sample of it. */
  shifts(
    reference: Float32Array,
    trace: Float32Array,
    reach: number,
    jump: number,
    slide: number,
  ): Int32Array {
    const offsets = new Int16Array(reference.length);
    const isDone = this.with([reference, trace], [offsets], (referenceAt, traceAt, offsetsAt) =>
      this.exports.alignment_path(
        referenceAt,
        reference.length,
        traceAt,
        2 * reach + 1,
        jump,
        slide,
        offsetsAt,
      ),
    );
    if (!isDone) throw new Error('The alignment ran out of memory.');
    return Int32Array.from(offsets, (offset) => offset - reach);
  }
}

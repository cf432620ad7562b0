// A step as a worker does it: to each trace alone, with all that it needs of the others already in hand.
import { Aligner } from '../../../wasm/analysis/alignment.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Batch } from '../../core/target.ts';
import { loadModule } from '../../platform/binaries.ts';
import { allocateLike } from '../tables/table.ts';
import { highPassed, lowPassed, meanLevelOf, resampled, standardised } from './signal.ts';

export type Transform =
  | { kind: 'crop'; from: number; to: number }
  | { kind: 'lowpass' | 'highpass'; period: number }
  | { kind: 'resample'; step: number }
  | { kind: 'standardise' }
  /** The reference is standardised, and begins at sample `from` of an aligned trace. */
  | { kind: 'align' | 'elastic'; reference: Float32Array; from: number; reach: number; width: number };

/**
 * What a change of shift costs, in squared standard deviations of the trace. With less, the path would follow
 * the noise and the data, and so take out the very differences that an attack is after.
 */
const JUMP = 4;
const SLIDE = 0.02;

/** Past its ends, a trace counts as its mean. */
function align(trace: Samples, transform: Extract<Transform, { reach: number }>, aligner: Aligner): Samples {
  const { kind, reference, from, reach, width } = transform;
  const start = from - reach;
  const around = new Float32Array(reference.length + 2 * reach);
  around.set(standardised(trace).subarray(Math.max(0, start), start + around.length), Math.max(0, -start));
  const shifts =
    kind === 'align'
      ? aligner.shift(reference, around, reach)
      : aligner.shifts(reference, around, reach, JUMP, SLIDE);
  const aligned = allocateLike(trace, width);
  const mean = meanLevelOf(trace);
  for (let at = 0; at < width; at++)
    aligned[at] = trace[at + (typeof shifts === 'number' ? shifts : (shifts[at] ?? 0))] ?? mean;
  return aligned;
}

function transformed(trace: Samples, transform: Transform, aligner: Aligner): Samples {
  switch (transform.kind) {
    case 'crop':
      return trace.subarray(transform.from, transform.to);
    case 'lowpass':
      return lowPassed(trace, transform.period);
    case 'highpass':
      return highPassed(trace, transform.period);
    case 'resample':
      return resampled(trace, transform.step);
    case 'standardise':
      return standardised(trace);
    case 'align':
    case 'elastic':
      return align(trace, transform, aligner);
  }
}

export const tracesOf = ({ samples, width, lengths }: Batch): Samples[] =>
  Array.from(lengths, (length, row) => samples.subarray(row * width, row * width + length));

let aligner: Aligner | undefined;

/** It yields after each trace, so that it can be cancelled. Doubles stay doubles, and other results are floats. */
export async function transformBatch(
  batch: Batch,
  transform: Transform,
): Promise<Generator<unknown, Batch, void>> {
  const kernels = (aligner ??= new Aligner(await loadModule('analysis')));
  return (function* () {
    const traces = [];
    for (const trace of tracesOf(batch)) yield traces.push(transformed(trace, transform, kernels));
    const lengths = Uint32Array.from(traces, ({ length }) => length);
    const width = Math.max(...lengths);
    const [first = batch.samples] = traces;
    const isNarrowed = first instanceof Float64Array && !(batch.samples instanceof Float64Array);
    const samples = allocateLike(isNarrowed ? new Float32Array() : first, traces.length * width);
    for (const [row, trace] of traces.entries()) samples.set(trace, row * width);
    return { ...batch, samples, width, lengths };
  })();
}

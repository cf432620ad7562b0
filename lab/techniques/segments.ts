// Cuts the trace of a loop into a segment for each step, given where a second device's steps lie and what one looks like.
import { itemAt, upTo } from '../../common/arrays.ts';
import type { Range } from '../../common/range.ts';
import { MOST_JITTER } from '../../emulator/tracing/model-schema.ts';
import type { Samples } from '../../wasm/analysis/kernels.ts';
import type { Target } from '../core/target.ts';
import { isBeyondLuck } from '../statistics/chance.ts';
import { addScaled, gapsOf, indexOfGreatest } from './vectors.ts';

/** A step's samples in leaked bits, or null if the trace does not hold them all. */
export type Segment = Float32Array | null;

/** Samples in the target's units, with so many units to a leaked bit. Outside them, the power counts as zero. */
export interface Wave {
  samples: Samples;
  scale: number;
}

/** One sample, in leaked bits. Loops that run for every place in a trace spell this out, for speed. */
export const powerAt = ({ samples, scale }: Wave, index: number): number => (samples[index] ?? 0) / scale;

export interface Trace extends Wave {
  input: Uint8Array;
  output: Uint8Array;
}

/** A segment is found by so many of its samples: its last, where a function returns and no loop repeats. */
const MATCHED_SAMPLES = 600;

export async function* tracesOf(
  target: Target,
  range: Range,
  wanted?: { outputs: boolean },
): AsyncGenerator<Trace, void> {
  const { scale, inputSize, outputSize } = target;
  for await (const { samples, width, lengths, inputs, outputs } of target.capture(range, wanted)) {
    for (const [row, length] of lengths.entries()) {
      const input = inputs.slice(row * inputSize, (row + 1) * inputSize);
      const output = outputs.slice(row * outputSize, (row + 1) * outputSize);
      yield { samples: samples.subarray(row * width, row * width + length), scale, input, output };
    }
  }
}

export function cut({ samples, scale }: Trace, start: number, length: number): Segment {
  if (start < 0 || start + length > samples.length) return null;
  const segment = new Float32Array(length);
  for (let at = 0; at < length; at++) segment[at] = (samples[start + at] as number) / scale;
  return segment;
}

export function meanSegment(segments: Float32Array[]): Float64Array {
  const mean = new Float64Array(itemAt(segments, 0).length);
  for (const segment of segments) addScaled(mean, segment, 1);
  return mean.map((sum) => sum / segments.length);
}

/** The start at which the samples are least unlike the shape. */
function bestFit({ samples, scale }: Wave, starts: number[], shape: Float64Array): number {
  const fits = starts.map((start) => {
    let misfit = 0;
    for (let at = 0; at < shape.length; at++)
      misfit += ((samples[start + at] ?? 0) / scale - (shape[at] as number)) ** 2;
    return -misfit;
  });
  return itemAt(starts, indexOfGreatest(fits));
}

const DELAYS = upTo(MOST_JITTER + 1);

/** The correlation of the samples from `start` with the shape, in standard errors. It is 0 if either is flat. */
function likeness(samples: Samples, start: number, shape: Float64Array): number {
  const { length } = shape;
  let sampleSum = 0;
  let shapeSum = 0;
  let sampleSquares = 0;
  let shapeSquares = 0;
  let products = 0;
  for (let at = 0; at < length; at++) {
    const sample = (samples[start + at] as number) - (samples[start] as number);
    const level = shape[at] as number;
    sampleSum += sample;
    shapeSum += level;
    sampleSquares += sample * sample;
    shapeSquares += level * level;
    products += sample * level;
  }
  const spread = (sampleSquares - sampleSum ** 2 / length) * (shapeSquares - shapeSum ** 2 / length);
  return spread > 0 ? (products - (sampleSum * shapeSum) / length) * Math.sqrt(length / spread) : 0;
}

/** Where a segment starts that is in no trace. */
const NOWHERE = -Infinity;

/**
 * Where the segments really start, in a trace whose trigger may have been late. All are equally early,
 * so their average shows by how much, in any noise. If that average is no more like the shape than noise
 * would be, they are nowhere: a reader would otherwise take any samples for a clear 0 or 1.
 */
export function align({ samples, scale }: Trace, starts: number[], shape: Float64Array): number[] {
  const tail = shape.subarray(-MATCHED_SAMPLES);
  const folded = new Float64Array(MOST_JITTER + tail.length);
  const firsts = starts
    .map((start) => start + shape.length - folded.length)
    .filter((first) => first >= 0 && first + folded.length <= samples.length);
  if (firsts.length === 0) return starts;
  for (const first of firsts) addScaled(folded, samples, 1, first);
  const delay = MOST_JITTER - bestFit({ samples: folded, scale: scale * firsts.length }, DELAYS, tail);
  const isThere = isBeyondLuck([likeness(folded, MOST_JITTER - delay, tail)], Math.log(DELAYS.length));
  return starts.map((start) => (isThere ? start - delay : NOWHERE));
}

/** As `align`, where steps differ in length from call to call: each segment follows the last by a known gap. */
export function follow(trace: Trace, starts: number[], shape: Float64Array): number[] {
  const { samples } = trace;
  const gaps = [...new Set(gapsOf(starts))];
  let candidates = DELAYS.map((delay) => itemAt(starts, 0) - delay);
  const found = starts.map(() => {
    const start = bestFit(trace, candidates, shape);
    candidates = gaps.map((gap) => start + gap);
    return start;
  });
  const inside = found.filter((start) => start >= 0 && start + shape.length <= samples.length);
  const isThere = isBeyondLuck(
    inside.map((start) => likeness(samples, start, shape)),
    Math.log(DELAYS.length) + inside.length * Math.log(gaps.length),
  );
  return isThere ? found : found.fill(NOWHERE);
}

export async function firstTrace(target: Target): Promise<Trace> {
  for await (const trace of tracesOf(target, { from: 0, to: 1 })) return trace;
  throw new Error('The target has no trace.');
}

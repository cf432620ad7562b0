// What can be done to one trace without knowing any other.
import type { Samples } from '../../../wasm/analysis/kernels.ts';

export function meanLevelOf(trace: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < trace.length; at++) sum += trace[at] ?? 0;
  return sum / (trace.length || 1);
}

/** With a mean of 0 and a variance of 1. A flat trace is all zeros. */
export function standardised(trace: Samples): Float64Array {
  const mean = meanLevelOf(trace);
  const centred = new Float64Array(trace).map((value) => value - mean);
  const spread = Math.sqrt(meanLevelOf(centred.map((value) => value * value))) || 1;
  return centred.map((value) => value / spread);
}

/**
 * A second-order Butterworth filter, run forwards and then backwards so that nothing moves in time.
 * A wave of `period` samples comes out at half its height.
 */
export function lowPassed(trace: Samples, period: number): Float64Array {
  const warped = Math.tan(Math.PI / period);
  const norm = 1 + Math.SQRT2 * warped + warped ** 2;
  const gain = warped ** 2 / norm;
  const first = (2 * (warped ** 2 - 1)) / norm;
  const second = (1 - Math.SQRT2 * warped + warped ** 2) / norm;
  const values = new Float64Array(trace);
  for (let pass = 0; pass < 2; pass++) {
    // It starts as if the trace had always been as it is near its end.
    const level = meanLevelOf(values.subarray(0, Math.ceil(period / 4)));
    let x1 = level;
    let x2 = level;
    let y1 = level;
    let y2 = level;
    for (let at = 0; at < values.length; at++) {
      const x = values[at] ?? 0;
      const y = gain * (x + 2 * x1 + x2) - first * y1 - second * y2;
      x2 = x1;
      x1 = x;
      y2 = y1;
      values[at] = y1 = y;
    }
    values.reverse();
  }
  return values;
}

/** What the low-pass filter leaves. */
export function highPassed(trace: Samples, period: number): Float64Array {
  return lowPassed(trace, period).map((slow, at) => (trace[at] ?? 0) - slow);
}

export const resampledLength = (length: number, step: number): number => Math.floor(length / step + 1e-9);

/** Each new sample is the mean of the `step` old ones that it covers; or, for a step under 1, lies between two. */
export function resampled(trace: Samples, step: number): Float64Array {
  const span = Math.max(1, step);
  return Float64Array.from({ length: resampledLength(trace.length, step) }, (_, index) => {
    const from = Math.min(index * step, trace.length - span);
    let sum = 0;
    for (let at = Math.floor(from); at < from + span; at++)
      sum += (trace[at] ?? 0) * (Math.min(at + 1, from + span) - Math.max(at, from));
    return sum / span;
  });
}

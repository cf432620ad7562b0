// Makes the waveforms that the scope shows: single traces, and means and differences of several.
import { type CallResult, noTrace } from '../victim/results.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../workers/work.ts';
import { emptyPyramid, type Pyramid, summarise } from './pyramid.ts';

type Take = (samples: Int16Array, position: number) => void;

function* record(rig: Rig, index: number, take: Take): Work<CallResult> {
  for (let call = rig.call(index, true), position = 0; ; yield) {
    const { done, value } = call.next();
    if (done) return value;
    take(value, position);
    position += value.length;
  }
}

export interface Recorded {
  pyramid: Pyramid;
  call: CallResult;
}

/** If the device crashes, the trace goes as far as it got. */
export function* recordTrace(rig: Rig, index: number, report: (fraction: number) => void): Work<Recorded> {
  const { from, to } = yield* rig.locate(index);
  const pyramid = emptyPyramid(Int16Array, to - from, rig.instrument.scale);
  const call = yield* record(rig, index, (samples, position) => {
    pyramid.samples.set(samples, position);
    report(position / (to - from));
  });
  yield* summarise(pyramid);
  return { pyramid, call };
}

/** The sum of some traces. As on a target, a short one counts as zeros after its end. */
export class Sum {
  totals = new Int32Array();
  count = 0;

  *add(rig: Rig, index: number): Work<void> {
    const { from, to } = yield* rig.locate(index);
    const totals = to - from > this.totals.length ? new Int32Array(to - from) : this.totals;
    if (totals !== this.totals) totals.set(this.totals);
    this.totals = totals;
    const { crash } = yield* record(rig, index, (samples, position) => {
      for (let offset = 0; offset < samples.length; offset++)
        totals[position + offset] = (totals[position + offset] ?? 0) + (samples[offset] ?? 0);
    });
    if (crash !== null) throw noTrace(index, crash);
    this.count++;
  }

  meanAt(position: number): number {
    return position < this.totals.length ? (this.totals[position] ?? 0) / this.count : 0;
  }
}

const SAMPLES_PER_TURN = 2 ** 20;

/** The first sum's mean, less the second's. */
export function* differenceOfMeans(plus: Sum, minus: Sum, scale: number): Work<Pyramid> {
  const pyramid = emptyPyramid(Float32Array, Math.max(plus.totals.length, minus.totals.length), scale);
  const { samples } = pyramid;
  for (let position = 0; position < samples.length; yield) {
    for (const end = Math.min(samples.length, position + SAMPLES_PER_TURN); position < end; position++)
      samples[position] = plus.meanAt(position) - minus.meanAt(position);
  }
  yield* summarise(pyramid);
  return pyramid;
}

/** Each sample becomes the mean of the `width` around it, or of as many of those as there are. */
export function* smoothed({ samples: raw, scale }: Pyramid, width: number): Work<Pyramid> {
  const pyramid = emptyPyramid(Float32Array, raw.length, scale);
  let sum = 0;
  let from = 0;
  let to = 0;
  for (let position = 0; position < raw.length; yield) {
    for (const end = Math.min(raw.length, position + SAMPLES_PER_TURN); position < end; position++) {
      const first = position - (width >> 1);
      while (to < Math.min(raw.length, first + width)) sum += raw[to++] ?? 0;
      while (from < first) sum -= raw[from++] ?? 0;
      pyramid.samples[position] = sum / (to - from);
    }
  }
  yield* summarise(pyramid);
  return pyramid;
}

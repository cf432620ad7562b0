// Makes a batch of traces on a rig.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Range } from '../../common/range.ts';
import type { Sampling } from '../../emulator/tracing/recorder.ts';
import { hasGroups } from '../core/experiment.ts';
import type { Length } from '../core/second-device.ts';
import { type Batch, type Cut, inBits, type Reply } from '../core/target.ts';
import { memoryLimit } from '../platform/memory.ts';
import type { Work } from '../workers/work.ts';
import { type FaultOrder, type Fired, Injector } from './injector.ts';
import { type CallResult, noTrace, tooManySamples } from './results.ts';
import type { Rig } from './rig.ts';
import { type Survey, survey } from './survey.ts';

/** Samples end to end, in an array that grows. */
class TraceBuffer {
  samples = new Int16Array(2 ** 19);
  length = 0;

  append(more: Int16Array): void {
    if (this.length + more.length > this.samples.length) {
      const larger = new Int16Array(2 * this.samples.length);
      larger.set(this.samples);
      this.samples = larger;
    }
    this.samples.set(more, this.length);
    this.length += more.length;
  }

  /** Rows of one width, padded with zeros. */
  toRows(lengths: Uint32Array, width: number): Int16Array {
    // This copy need not be zeroed first.
    if (this.length === lengths.length * width) return this.samples.slice(0, this.length);
    const rows = new Int16Array(lengths.length * width);
    let start = 0;
    for (const [row, length] of lengths.entries())
      rows.set(this.samples.subarray(start, (start += length)), row * width);
    return rows;
  }
}

type BufferedCall = Pick<CallResult, 'input' | 'group'> & { output: Uint8Array; length: number };

export class Recorder {
  private readonly buffer = new TraceBuffer();

  private readonly injector: Injector;

  constructor(readonly rig: Rig) {
    this.injector = new Injector(rig);
  }

  /** Runs the first call without recording it, which shows a hang before it has filled the memory. */
  *timeFirstCall(): Work<Length> {
    const { crash, instructions, cycles } = yield* this.rig.call(0, false);
    if (crash !== null) throw noTrace(0, crash);
    return { instructions, cycles };
  }

  survey(): Work<Survey> {
    return survey(this.rig);
  }

  fire(orders: FaultOrder[]): Work<Fired[]> {
    return this.injector.fireAll(orders);
  }

  private *record(index: number, input?: Uint8Array, enough?: number): Work<CallResult & BufferedCall> {
    const start = this.buffer.length;
    for (const call = this.rig.call(index, true, input, undefined, enough); ; yield) {
      const { done, value } = call.next();
      if (done && value.output === null) throw noTrace(index, value.crash ?? '');
      if (done)
        return Object.assign(value, {
          output: value.output ?? new Uint8Array(),
          length: this.buffer.length - start,
        });
      this.buffer.append(value);
      if (this.buffer.length - start > memoryLimit().samplesPerTrace) {
        const { crash } = yield* this.rig.call(index, false, input);
        if (crash !== null) throw noTrace(index, crash);
        throw tooManySamples();
      }
    }
  }

  /** As `record`, but it stops where the window ends, and so has no output. */
  private *preview(index: number): Work<BufferedCall> {
    const start = this.buffer.length;
    const draw = this.rig.draws.forCall(index);
    for (const samples of this.rig.preview(index, draw)) {
      this.buffer.append(samples);
      yield;
    }
    return {
      input: draw.input,
      group: draw.group,
      output: new Uint8Array(),
      length: this.buffer.length - start,
    };
  }

  /** One call with a chosen input. Its samples are in leaked bits. */
  *call(
    index: number,
    input: Uint8Array,
    before?: Uint8Array[],
    enough?: number,
  ): Work<Reply & Pick<CallResult, 'kept'>> {
    this.buffer.length = 0;
    this.rig.kept = before ?? [];
    const { output, cycles, length, kept } = yield* this.record(index, input, enough);
    const { scale } = this.rig.instrument;
    return {
      output,
      cycles,
      kept,
      samples: inBits(this.buffer.samples.subarray(0, length), scale),
    };
  }

  /** A call that loses its power where `window` ends. */
  *interrupt(
    index: number,
    { input, window }: Cut,
    before: Uint8Array[] = [],
  ): Work<{ samples: Int16Array; kept: Uint8Array[] }> {
    this.rig.kept = before;
    const { result: kept, samples } = yield* this.buffered(this.rig.interrupt(index, input, window));
    return { samples, kept };
  }

  /** Runs the work, and gives a copy of all its samples. */
  *buffered<Result>(work: Sampling<Result>): Work<{ result: Result; samples: Int16Array }> {
    const { buffer } = this;
    for (buffer.length = 0; buffer.length <= memoryLimit().samplesPerTrace; yield) {
      const { done, value } = work.next();
      if (done) return { result: value, samples: buffer.samples.slice(0, buffer.length) };
      buffer.append(value);
    }
    throw tooManySamples();
  }

  *measure({ from, to }: Range, stopsEarly = false): Work<Batch> {
    this.buffer.length = 0;
    this.rig.kept = undefined;
    const calls: BufferedCall[] = [];
    for (let index = from; index < to; index++)
      calls.push(yield* stopsEarly ? this.preview(index) : this.record(index));

    const lengths = Uint32Array.from(calls, ({ length }) => length);
    const width = Math.max(...lengths);
    return {
      samples: this.buffer.toRows(lengths, width),
      count: calls.length,
      width,
      lengths,
      inputs: concatBytes(...calls.map(({ input }) => input)),
      outputs: concatBytes(...calls.map(({ output }) => output)),
      groups: Uint8Array.from(hasGroups(this.rig.experiment) ? calls : [], ({ group }) => group),
    };
  }
}

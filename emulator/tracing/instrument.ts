import { withCopy } from '../core.ts';
import type { Machine } from '../machine.ts';
import { type LeakageModel, sampleScale } from './models.ts';

export const NOISE_KEY_SIZE = 16;

/** The oscilloscope on a machine's probe. What it returns is valid until the machine is next used. */
export class Instrument {
  /** Sample units to a leaked bit. */
  readonly scale: number;

  /** `noise` is a standard deviation, in leaked bits. */
  constructor(
    readonly machine: Machine,
    private readonly model: LeakageModel,
    private readonly noise: number,
  ) {
    this.scale = sampleScale(model, noise);
  }

  /** Starts a trace. Its noise is a function of this key, which must be random, and of the cycle. */
  begin(noiseKey: Uint8Array): void {
    const { machine, model, scale } = this;
    machine.setModel(model);
    withCopy(machine.core, noiseKey, (key) => {
      machine.core.instrument_begin(scale / model.unitsPerBit, scale * this.noise, model.filters, key);
    });
  }

  /** Cycles `from` to `to` of a recording run that began at cycle `start`. */
  read(start: number, from: number, to: number): Int16Array {
    const { core } = this.machine;
    const pointer = core.instrument_read(from - start, to - from, from);
    return new Int16Array(core.memory.buffer, pointer, to - from);
  }

  /** Cycles in which the core does nothing. */
  readIdle(from: number, count: number): Int16Array {
    this.machine.core.instrument_idle(count, this.model.bases.idle);
    return this.read(from, from, from + count);
  }

  /** What a trace with this key has added in this cycle, in leaked bits. */
  noiseAt(noiseKey: Uint8Array, cycle: number): number {
    const { core } = this.machine;
    return this.noise * withCopy(core, noiseKey, (key) => core.instrument_noise(key, cycle));
  }

  /** The latest reading again, in leaked bits. */
  inBits({ length }: Int16Array): Float32Array {
    const { core } = this.machine;
    return new Float32Array(core.memory.buffer, core.instrument_values(length, 1 / this.scale), length);
  }
}

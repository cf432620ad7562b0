import { withCopy } from '../core.ts';
import type { Machine, Probe } from '../machine.ts';
import { type LeakageModel, longestLag, sampleScale, sumOfSizes, TERM_NAMES, UNITS } from './models.ts';

export const NOISE_KEY_SIZE = 16;

/** The probe counts in whole units. With so many to a leaked bit, the highest level of any model fits in 31 bits. */
const MOST_UNITS_PER_BIT = 2 ** 18;

/** The least power of two that makes every weight and base whole. A weight of 1 costs the probe no multiplication. */
function unitsPerBitOf({ terms, bases }: LeakageModel): number {
  const values = [...terms.map(({ weight }) => weight), ...Object.values(bases)];
  let units = 1;
  while (units < MOST_UNITS_PER_BIT && !values.every((value) => Number.isInteger(value * units))) units *= 2;
  return units;
}

/** The probe under a model: a channel for each lag. */
export function probeFor(model: LeakageModel): Probe {
  const unitsPerBit = unitsPerBitOf(model);
  const inUnits = (bits: number): number => Math.round(bits * unitsPerBit);
  const weightsAt = (lag: number): number[] =>
    TERM_NAMES.map((term) =>
      inUnits(model.terms.find((each) => each.term === term && each.lag === lag)?.weight ?? 0),
    );
  return {
    bases: UNITS.map((unit) => inUnits(model.bases[unit])),
    channels: Array.from({ length: 1 + longestLag(model) }, (_, lag) => weightsAt(lag)),
  };
}

/** The oscilloscope on a machine's probe. What it returns is valid until the machine is next used. */
export class Instrument {
  /** Sample units to a leaked bit. */
  readonly scale: number;
  private readonly probe: Probe;
  /** The pulse as 32-bit floats, of which the greatest in size is 1. */
  private readonly taps: Uint8Array;
  /** From the probe's units, summed over the taps, to sample units. */
  private readonly gain: number;
  private readonly idleLevel: number;

  /** `noise` is a standard deviation, in leaked bits. */
  constructor(
    readonly machine: Machine,
    model: LeakageModel,
    private readonly noise: number,
  ) {
    this.scale = sampleScale(model, noise);
    this.probe = probeFor(model);
    const peak = Math.max(...model.pulse.map(Math.abs));
    const taps = model.pulse.map((tap) => tap / peak);
    this.taps = new Uint8Array(Float32Array.from(taps).buffer);
    const unitsPerBit = unitsPerBitOf(model);
    this.gain = this.scale / unitsPerBit / sumOfSizes(taps);
    this.idleLevel = Math.round(model.bases.idle * unitsPerBit);
  }

  /** Starts a trace. Its noise is a function of this key, which must be random, and of the cycle. */
  begin(noiseKey: Uint8Array): void {
    const { machine, probe, taps } = this;
    const { core } = machine;
    machine.setProbe(probe);
    withCopy(core, taps, (pointer) =>
      core.instrument_set_response(
        probe.channels.length - 1,
        pointer,
        taps.length / Float32Array.BYTES_PER_ELEMENT,
      ),
    );
    withCopy(core, noiseKey, (key) => core.instrument_begin(this.gain, this.scale * this.noise, key));
  }

  /** Cycles `from` to `to` of a recording run that began at cycle `start`. */
  read(start: number, from: number, to: number): Int16Array {
    const { core } = this.machine;
    const pointer = core.instrument_read(from - start, to - from, from);
    return new Int16Array(core.memory.buffer, pointer, to - from);
  }

  /** Cycles in which the core does nothing. */
  readIdle(from: number, count: number): Int16Array {
    this.machine.core.instrument_idle(count, this.idleLevel);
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

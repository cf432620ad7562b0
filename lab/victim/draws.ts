// All that is random in an experiment, as a function of its seed. No attack may import this.
import { chacha20 } from '@noble/ciphers/chacha.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { fromHex } from '../../common/hex.ts';
import type { Fault } from '../../emulator/faults/fault.ts';
import type { Scramble } from '../../emulator/faults/glitcher.ts';
import { type Call, mixInputs } from '../../emulator/firmware/call.ts';
import type { SecretArgument } from '../../emulator/taint/secrets.ts';
import { NOISE_KEY_SIZE } from '../../emulator/tracing/instrument.ts';
import type { Device } from '../core/device.ts';
import { callsOf, drawnSize, type Experiment, variedArgument } from '../core/experiment.ts';

export const FIXED_GROUP = 0;
export const RANDOM_GROUP = 1;

/** What the firmware is given for one call. */
export interface Supplies {
  input: Uint8Array;
  /** The device's own random numbers. */
  random: Uint8Array;
  /** Only where the key, or the `once:` bytes, vary from call to call. */
  key?: Uint8Array;
  once?: Uint8Array;
}

/** All that is random in one call. */
export interface Draw extends Supplies {
  group: number;
  noiseKey: Uint8Array;
  lateness: number;
}

/** Stored experiments depend on these numbers, and on the order of the bytes in a call's draw. */
const PURPOSES = {
  call: 0,
  key: 1,
  fixedInput: 2,
  nonce: 3,
  aim: 4,
  scramble: 5,
  sweep: 6,
  callKey: 7,
  once: 8,
  callOnce: 9,
};
const LATENESS_AT = NOISE_KEY_SIZE;
const GROUP_AT = NOISE_KEY_SIZE + 4;
const INPUT_AT = NOISE_KEY_SIZE + 8;

const NONCE = new Uint32Array(3);

export class Draws {
  readonly key: Uint8Array;
  /** For the owner's message. */
  readonly nonce: Uint8Array;
  /** The device's random numbers that are the same in every call. */
  readonly once: Uint8Array;
  /** The one kind of argument in which the groups differ, if they differ in just one. */
  readonly varied?: SecretArgument;
  /** Takes the place of what each call would draw. */
  imposed?: Partial<Draw>;
  private readonly streamKey: Uint8Array;
  private readonly fixedInput: Uint8Array;
  private readonly randomSize: number;
  private readonly device: Device;
  private readonly calls: Call[];
  /** The bytes drawn for each byte of a key or an input. */
  private readonly spread: number;

  /** Without its `sender`, a device that has one gets inputs that it would refuse. */
  constructor(
    private readonly experiment: Experiment,
    private readonly sender?: (bytes: Uint8Array) => Uint8Array,
  ) {
    const { seed, key, input } = experiment;
    this.streamKey = sha256(new TextEncoder().encode(`leaklab seed ${seed}`));
    this.device = experiment.device;
    this.calls = callsOf(experiment);
    this.varied = variedArgument(experiment);
    this.spread = this.device.alphabet ? 4 : 1;
    const drawn = (purpose: 'key' | 'fixedInput', role: 'key' | 'input'): Uint8Array =>
      this.shape(role, this.bytes(purpose, 0, this.spread * drawnSize(experiment, role)));
    this.key = key === null ? drawn('key', 'key') : fromHex(key, 'The key');
    this.fixedInput =
      input === null
        ? drawn('fixedInput', 'input')
        : input === ''
          ? new Uint8Array()
          : fromHex(input, 'The input');
    this.nonce = this.bytes('nonce', 0, 12);
    this.once = this.bytes('once', 0, drawnSize(experiment, 'once'));
    this.randomSize = drawnSize(experiment, 'random');
  }

  static async open(experiment: Experiment): Promise<Draws> {
    return new Draws(experiment, await experiment.device.openSender?.());
  }

  private bytes(purpose: keyof typeof PURPOSES, index: number, size: number, item = 0): Uint8Array {
    NONCE.set([PURPOSES[purpose], index, item]);
    const bytes = new Uint8Array(new ArrayBuffer(size));
    return chacha20(this.streamKey, new Uint8Array(NONCE.buffer), bytes, bytes);
  }

  /** What the device takes. A character of an alphabet is made from four bytes, so that none is likelier. */
  private shape(role: 'key' | 'input', bytes: Uint8Array): Uint8Array {
    const { alphabet, shapeKey, shapeInput = this.sender } = this.device;
    if (!alphabet) return (role === 'key' ? shapeKey : shapeInput)?.(bytes) ?? bytes;
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    return Uint8Array.from({ length: bytes.length / 4 }, (_, index) =>
      alphabet.charCodeAt(view.getUint32(4 * index, true) % alphabet.length),
    );
  }

  /** A key for call number `index`, where keys vary. */
  keyFor(index: number): Uint8Array {
    return this.shape('key', this.bytes('callKey', index, this.spread * this.key.length));
  }

  /** The same for the `once:` bytes. */
  onceFor(index: number): Uint8Array {
    return this.bytes('callOnce', index, this.once.length);
  }

  private words(purpose: keyof typeof PURPOSES, index: number, count: number): Uint32Array {
    return new Uint32Array(this.bytes(purpose, index, 4 * count).slice().buffer);
  }

  /** Where the glitcher's shot number `index` really lands. Its faults share a trigger, and so a delay. */
  aim(index: number, faults: Fault[]): Fault[] {
    const { faultJitter, faultSuccess } = this.experiment;
    if (faultJitter === 0 && faultSuccess === 1) return faults;
    const [trigger = 0, ...chances] = this.words('aim', index, 1 + faults.length);
    const delay = (trigger % (2 * faultJitter + 1)) - faultJitter;
    return faults
      .map((fault) => ({ ...fault, at: fault.at + delay }))
      .filter(({ at }, item) => at >= 0 && (chances[item] ?? 0) < faultSuccess * 2 ** 32);
  }

  scramble(index: number): Scramble {
    return (item, size) => this.bytes('scramble', index, size, item);
  }

  /** Numbers from 0 up to 1, from which a sweep picks its fault number `index`. */
  forSweep(index: number, count: number): number[] {
    return Array.from(this.words('sweep', index, count), (word) => word / 2 ** 32);
  }

  private get randomAt(): number {
    return INPUT_AT + this.spread * this.fixedInput.length;
  }

  /** As in `forCall`, without the work of making an input. */
  randomFor(index: number): Uint8Array {
    return this.bytes('call', index, this.randomAt + this.randomSize).subarray(this.randomAt);
  }

  private inputOfRandomGroup(bytes: Uint8Array): Uint8Array {
    if (this.varied === undefined) return this.shape('input', bytes);
    if (this.varied !== 'input') return this.fixedInput;
    return mixInputs(this.calls, this.shape('input', bytes), this.fixedInput, 'public');
  }

  /** Depends on nothing but the seed and the index, so that calls can be made in any order. */
  forCall(index: number): Draw {
    const { inputs, jitter } = this.experiment;
    const { randomAt } = this;
    const bytes = this.bytes('call', index, randomAt + this.randomSize);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    const tossed = view.getUint8(GROUP_AT) & 1;
    const group = inputs === 'random' ? RANDOM_GROUP : inputs === 'fixed' ? FIXED_GROUP : tossed;
    const isFixed = group === FIXED_GROUP;
    const { varied } = this;
    return {
      group,
      input: isFixed ? this.fixedInput : this.inputOfRandomGroup(bytes.subarray(INPUT_AT, randomAt)),
      key: varied !== 'key' ? undefined : isFixed ? this.key : this.keyFor(index),
      once: varied !== 'once' ? undefined : isFixed ? this.once : this.onceFor(index),
      random: varied === 'random' && isFixed ? this.randomFor(0) : bytes.subarray(randomAt),
      noiseKey: bytes.subarray(0, NOISE_KEY_SIZE),
      lateness: view.getUint32(LATENESS_AT, true) % (jitter + 1),
      ...this.imposed,
    };
  }
}

export function trueKey(experiment: Experiment): Uint8Array {
  return new Draws(experiment).key;
}

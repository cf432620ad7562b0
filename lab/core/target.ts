// What an attacker has. There is no key here, no seed and none of the device's random numbers.
import type { Range } from '../../common/range.ts';
import type { Samples, Traces } from '../../wasm/analysis/kernels.ts';
import type { Device, HeldToken, Intercept } from './device.ts';
import type { Debugged, Script } from './second-device.ts';

/** Consecutive traces, padded with zeros to the longest, with a row of each other array for each. */
export interface Batch extends Traces {
  lengths: Uint32Array;
  inputs: Uint8Array;
  outputs: Uint8Array;
  /** 0 for the fixed input and 1 for a random one. Empty unless the target has groups. */
  groups: Uint8Array;
}

/** What one chosen input brought. */
export interface Reply {
  output: Uint8Array;
  /** The modelled cycles of the whole call, which a stopwatch would give. */
  cycles: number;
  /** The trace of the window, in leaked bits. */
  samples: Float32Array;
}

/** A call to be glitched, with any number of faults in the notation of `--fault`. */
export interface Shot {
  input: Uint8Array;
  faults: string[];
}

/** What a shot brought. Nothing says whether its faults landed, or whether a check fired. */
export interface Answer {
  /** Null if the device crashed or hung. */
  output: Uint8Array | null;
  cycles: number;
}

/** A call whose power is cut as soon as `window`, a function's name, has been recorded. */
export interface Cut {
  input: Uint8Array;
  window: string;
}

/** One device, called in sequence. Each call starts from a reset, with fresh random numbers and what the last one kept. */
export interface Session {
  /** The trace may end once it has `enough` samples, which is quicker. */
  call(input: Uint8Array, enough?: number): Promise<Reply>;
  /**
   * The answers in order, without traces. It takes a few shots ahead of them, and is quickest
   * when they have one input, and their faults come later and later.
   */
  inject(shots: Iterable<Shot>): AsyncIterable<Answer>;
  /** The traces in order, in the target's units. The device keeps only what it had stored by each cut. */
  interrupt(cuts: Iterable<Cut>): AsyncIterable<Int16Array>;
}

/** The attacker's own device. */
export interface SecondDevice {
  /**
   * With this key, and measured as the victim is. With `switches`, it is set otherwise, has an exact trigger, and its
   * traces hold the whole of its usual window.
   */
  open: (changes: { key: Uint8Array; traces?: number; switches?: Record<string, string> }) => Promise<Target>;
  /** It has none if it is only a set of traces with known keys. */
  debug?: (script: Script) => Promise<Debugged>;
}

export interface Target {
  /** How many traces it has. */
  readonly traceCount: number;
  /** In its first trace. */
  readonly sampleCount: number;
  /** The bytes known for each trace, which may be none. */
  readonly inputSize: number;
  readonly outputSize: number;
  readonly hasGroups: boolean;
  /** Sample units to a leaked bit, or 1 if that is not known. */
  readonly scale: number;
  /** The modelled cycles of its first call, which a stopwatch would give. */
  readonly cycles?: number;
  readonly intercept?: Intercept;
  readonly publicKey?: Uint8Array;
  /** What the device is sold as, and how it is set: no secret. A user's firmware has none. */
  readonly label?: { device: Device; switches: Record<string, string> };
  /** Of a file that lists a key for each trace: whether no key has more than half of them. It tells no key. */
  readonly hasManyKeys?: () => Promise<boolean>;
  /**
   * These traces, in order. The same range always gives the same ones. Without outputs, they may come sooner.
   * A repeated pass does not count as progress.
   */
  capture(range: Range, wanted?: { outputs: boolean; isRepeat?: boolean }): AsyncIterable<Batch>;
  /** The device itself, to give inputs to. A file has none. */
  readonly session?: () => Promise<Session>;
  readonly secondDevice?: SecondDevice;
  /** The device that checks this one's outputs, which anyone may send to. */
  readonly verifier?: () => Promise<Session>;
  /** Of a one-time program: one more unused token from the sender, whose memories may have a flaw. */
  readonly token?: (flaw?: string) => Promise<HeldToken>;
}

/** A batch is about a megabyte: large enough to be worth a message, and quick to make. */
export function tracesPerBatch(sampleCount: number): number {
  return Math.max(1, Math.min(1024, Math.floor(2 ** 19 / sampleCount)));
}

export function inBits(samples: Samples, scale: number): Float32Array {
  const bits = new Float32Array(samples.length);
  for (let index = 0; index < bits.length; index++) bits[index] = (samples[index] ?? 0) / scale;
  return bits;
}

/** One trace of a batch, in leaked bits. */
export function traceInBits({ samples, width, lengths }: Batch, index: number, scale: number): Float32Array {
  const trace = samples.subarray(index * width, index * width + (lengths[index] ?? width));
  return inBits(trace, scale);
}

function counted(session: Session, onShot: () => void): Session {
  return {
    ...session,
    async *inject(shots) {
      for await (const answer of session.inject(shots)) {
        onShot();
        yield answer;
      }
    },
  };
}

/** The same target, which also says how many traces it has given so far, and tells of each faulted call. */
export function withProgress(target: Target, report: (traces: number) => void, onShot?: () => void): Target {
  const { session } = target;
  return {
    ...target,
    session: session && onShot ? async () => counted(await session(), onShot) : session,
    async *capture(range, wanted) {
      let reached = range.from;
      for await (const batch of target.capture(range, wanted)) {
        yield batch;
        reached += batch.count;
        if (!wanted?.isRepeat) report(reached);
      }
    },
  };
}

/** Where the victim's traces are changed, those of its second device must be too, so that what is learnt still fits. */
export function measuredAlike(
  second: SecondDevice | undefined,
  change: (own: Target) => Target,
): SecondDevice | undefined {
  if (!second) return undefined;
  return {
    ...second,
    open: async (changes) => (changes.switches ? second.open(changes) : change(await second.open(changes))),
  };
}

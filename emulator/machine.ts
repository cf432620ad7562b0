import { formatAddress } from '../common/format.ts';
import { littleEndian } from '../common/numbers.ts';
import { type Core, instantiateCore, withBuffer, withCopy } from './core.ts';

export const CPUS = ['m0', 'm3', 'm4'] as const;
export type Cpu = (typeof CPUS)[number];

export const coreName = (cpu: Cpu): string => `Cortex-${cpu.toUpperCase()}`;

/** Registers beyond r0 to r12. Writing STATUS sets the flags and nothing else. */
export const SP = 13;
export const LR = 14;
export const PC = 15;
export const STATUS = 16;

/** By each name that assembly has for a register. */
export const REGISTER_NUMBERS = new Map([
  ...Array.from({ length: PC + 1 }, (_, number) => [`r${number}`, number] as const),
  ...Object.entries({ sb: 9, sl: 10, fp: 11, ip: 12, sp: SP, lr: LR, pc: PC }),
]);

/** The first register of the floating-point unit. The next number is s1, and there are no more. */
export const S0 = 17;

export const PAGE_SIZE = 4096;

/** As in native/probe/timing.h. */
export const MOST_CYCLES_PER_INSTRUCTION = 34;

/** A run stops with `returned` when it gets here. */
export const RETURN_ADDRESS = 0xffff_fffe;

/** In the order of `Stop` in native/machine/machine.h. */
const STOPS = [
  'none',
  'paused',
  'limit',
  'watched',
  'returned',
  'read-unmapped',
  'write-unmapped',
  'write-protected',
  'fetch-unmapped',
  'unaligned',
  'arm-state',
  'undefined',
  'needs-m3',
  'needs-m4',
  'breakpoint',
  'supervisor-call',
  'sleep',
] as const;
export type Stop = Exclude<(typeof STOPS)[number], 'none'>;
export type Crash = Exclude<Stop, 'paused' | 'limit' | 'watched' | 'returned'>;

export interface RunOptions {
  /** Stop with `limit` once the call has run this many instructions. */
  instructions?: number;
  /** Stop with `limit` after the instruction that takes the call to this many cycles. */
  cycles?: number;
  /** Stop with `paused` at a convenient point after this many further cycles, or sooner. */
  slice?: number;
  /** Leave a sample for each cycle where an Instrument can read it. */
  recording?: boolean;
}

/** What stands between a machine and its caller, to inject faults. */
export interface Interference {
  run(options: Required<RunOptions>): Stop;
}

/** Hardware beside the core, with secrets of its own that no address, probe or fault reaches. */
interface Peripheral {
  /** The core has left a request in the memory, and sleeps in `WFI` until it is answered. False if it is not. */
  serve(): boolean;
  /** What it returns brings back the present state. */
  save(): () => void;
}

/** What the probe makes of each cycle. See native/probe/probe.h. */
export interface Probe {
  /** In place of counting: which instruction owns the cycle, what address it touches, or the words to count. */
  readonly names?: 'instructions' | 'accesses' | 'words';
  /** What each unit adds to channel 0. */
  readonly bases: readonly number[];
  /** For each channel, what one bit of each term adds to it. All are whole numbers. */
  readonly channels: readonly (readonly number[])[];
}

/** The whole state of the machine that took it. */
export type Snapshot = Uint8Array & { readonly brand: unique symbol };

/** Unicorn as a Cortex-M, with a probe on it. */
export class Machine {
  /** It lasts until the next call is started. */
  interference?: Interference;
  peripheral?: Peripheral;
  private probe?: Probe;
  private readonly peripherals = new WeakMap<Snapshot, { peripheral: Peripheral; restore: () => void }>();

  private constructor(
    readonly core: Core,
    readonly cpu: Cpu,
  ) {}

  static async open(emulator: WebAssembly.Module, cpu: Cpu): Promise<Machine> {
    const core = await instantiateCore(emulator);
    const error = core.machine_open(CPUS.indexOf(cpu));
    if (error) throw new Error(`Unicorn did not start: error ${error}.`);
    return new Machine(core, cpu);
  }

  /** Maps whole pages. Their contents are zeros, until `fill` has been. */
  map(address: number, size: number, writable: boolean, fill?: (bytes: Uint8Array) => void): void {
    const pointer = this.core.memory_map_region(address, size, writable);
    if (!pointer) throw new Error(`Cannot map ${size} bytes at ${formatAddress(address)}.`);
    fill?.(new Uint8Array(this.core.memory.buffer, pointer, size));
  }

  read(address: number, size: number): Uint8Array<ArrayBuffer> {
    return withBuffer(this.core, size, (pointer) => {
      if (!this.core.memory_read(address, pointer, size)) throw unmapped(address);
      return new Uint8Array(this.core.memory.buffer, pointer, size).slice();
    });
  }

  isMapped(address: number, size: number): boolean {
    return withBuffer(this.core, size, (pointer) => this.core.memory_read(address, pointer, size) !== 0);
  }

  write(address: number, bytes: Uint8Array): void {
    withCopy(this.core, bytes, (pointer) => {
      if (!this.core.machine_write(address, pointer, bytes.length)) throw unmapped(address);
    });
  }

  register(number: number): number {
    return this.core.machine_register(number) >>> 0;
  }

  setRegister(number: number, value: number): void {
    this.core.machine_set_register(number, value);
  }

  /** Begins a call of this address, and counts from here. */
  start(address: number): void {
    this.interference = undefined;
    this.setRegister(LR, RETURN_ADDRESS | 1);
    this.core.machine_start(address);
  }

  /** Runs for a few milliseconds at most. Any run may be resumed, with no effect on what follows. */
  run({
    instructions = Infinity,
    cycles = Infinity,
    slice = Infinity,
    recording = false,
  }: RunOptions = {}): Stop {
    const options = { instructions, cycles, slice, recording };
    return this.interference?.run(options) ?? this.runUndisturbed(options);
  }

  runUndisturbed(options: Required<RunOptions>): Stop {
    if (!this.peripheral) return this.runCore(options);
    // A request is served only at the start of a run, when there are no samples to lose, and its WFI then
    // passes at once. So no snapshot can fall between the two.
    const before = this.instructions;
    let stop = this.runCore(options);
    if (stop === 'sleep' && this.instructions === before) {
      if (!this.peripheral.serve()) return stop;
      this.skipNext();
      stop = this.runCore(options);
    }
    return stop === 'sleep' ? 'paused' : stop;
  }

  private runCore({ instructions, cycles, slice, recording }: Required<RunOptions>): Stop {
    return STOPS[this.core.machine_run(instructions, cycles, slice, recording)] as Stop;
  }

  /** The next instruction will count, take one cycle and do nothing, as if its condition had failed. */
  skipNext(): void {
    this.core.fetch_fault_skip();
  }

  /** The next instruction will be fetched as these two or four bytes. The memory stays as it is. */
  replaceNext(bytes: Uint8Array): void {
    this.core.fetch_fault_replace(littleEndian(bytes), bytes.length);
  }

  /** Makes runs stop with `watched` whenever they arrive at this address; or, without one, not. */
  watch(address: number = RETURN_ADDRESS): void {
    this.core.machine_watch(address);
  }

  get instructions(): number {
    return this.core.machine_instructions();
  }

  /** Modelled cycles. */
  get cycles(): number {
    return this.core.machine_cycles();
  }

  /** What the instruction that crashed was reaching for. */
  get faultAddress(): number {
    return this.core.machine_fault_address() >>> 0;
  }

  /** A change has all code compiled anew. */
  setProbe(probe: Probe): void {
    // Every trace sets it.
    if (probe === this.probe) return;
    this.probe = probe;
    const { names, bases, channels } = probe;
    const words = Int32Array.of(
      Number(names === 'instructions'),
      Number(names === 'accesses'),
      Number(names === 'words'),
      channels.length,
      ...bases,
      ...channels.flat(),
    );
    withCopy(this.core, new Uint8Array(words.buffer), (pointer) =>
      this.core.machine_set_probe(pointer, words.byteLength),
    );
  }

  /** In place of a model: makes the probe say which instruction owns each cycle, or what address that touches. */
  probeAddresses(names: 'instructions' | 'accesses' = 'instructions'): void {
    this.setProbe({ names, bases: [], channels: [[]] });
  }

  /** One of the probe's planes, for the first cycles of the latest recording run. Valid until the next use. */
  probed(count: number, plane = 0): Int32Array {
    return new Int32Array(this.core.memory.buffer, this.core.probe_plane(plane), count);
  }

  /** Forgets the last value on each bus, so that the next transitions are reckoned from zero. */
  clearBuses(): void {
    this.core.machine_clear_buses();
  }

  snapshot(): Snapshot {
    const size = this.core.snapshot_size();
    const snapshot = withBuffer(this.core, size, (pointer) => {
      this.core.snapshot_save(pointer);
      return new Uint8Array(this.core.memory.buffer, pointer, size).slice() as Uint8Array as Snapshot;
    });
    const { peripheral } = this;
    if (peripheral) this.peripherals.set(snapshot, { peripheral, restore: peripheral.save() });
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    withCopy(this.core, snapshot, (pointer) => this.core.snapshot_restore(pointer));
    const saved = this.peripherals.get(snapshot);
    this.peripheral = saved?.peripheral;
    saved?.restore();
  }
}

function unmapped(address: number): Error {
  return new RangeError(`No memory is mapped at or after ${formatAddress(address)}.`);
}

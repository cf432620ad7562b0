import { UserError } from '../../common/errors.ts';
import type { Integer } from '../../common/numbers.ts';
import { type Machine, SP } from '../machine.ts';
import { placeArguments } from './aapcs.ts';
import { type Argument, type Call, type Role, roleOf, type SizedKind } from './call.ts';
import type { Firmware } from './elf.ts';
import { type Layout, loadFirmware } from './layout.ts';
import { installStubs } from './stubs.ts';
import { functionAddress, symbolValue } from './symbols.ts';

type BufferArgument = Extract<Argument, { size: number }>;

/** An argument's buffer in the machine's memory. */
interface PlacedBuffer {
  kind: Argument['kind'];
  address: number;
  size: number;
  /** Its place in the bytes of its role. */
  start: number;
}

/** A function, and the arguments that it finds. */
interface Entry {
  name: string;
  address: number;
  inRegisters: number[];
  onStack: Uint8Array;
}

/** Where each buffer lies after the stack's top. Those named alike are one. */
function arrangeBuffers(calls: Call[]): { offsets: Map<BufferArgument, number>; size: number } {
  const buffers = calls.flatMap(({ args }) => args.filter((argument) => 'size' in argument));
  const offsets = new Map<BufferArgument, number>();
  let size = 0;
  for (const buffer of buffers) {
    const twin = buffers.find(
      (other) => other.kind === 'buf' && buffer.kind === 'buf' && other.name === buffer.name,
    );
    if (twin?.kind === 'buf' && twin.size !== buffer.size) {
      throw new UserError(`The buffer "${twin.name}" is given two sizes, ${twin.size} and ${buffer.size}.`);
    }
    const shared = twin && offsets.get(twin);
    offsets.set(buffer, shared ?? size);
    if (shared === undefined) size += 8 * Math.ceil(buffer.size / 8);
  }
  return { offsets, size };
}

/** Firmware loaded into a machine, with the calls that are to be made into it. */
export class Program {
  readonly layout: Layout;
  /** The name of the function that was last started. */
  currentCall = '';
  private readonly offsets: Map<BufferArgument, number>;
  private readonly entries: Entry[];

  constructor(
    readonly machine: Machine,
    readonly firmware: Firmware,
    readonly calls: Call[],
  ) {
    const { offsets, size } = arrangeBuffers(calls);
    this.offsets = offsets;
    this.layout = loadFirmware(machine, firmware, size);
    installStubs(machine, firmware);
    this.entries = calls.map(({ name, args }) => {
      const address = functionAddress(firmware, name);
      const values = args.map((argument) => this.valueOf(argument));
      return { name, address, ...placeArguments(firmware, name, values) };
    });
    for (const buffer of offsets.keys()) {
      if (buffer.kind === 'hex') machine.write(this.addressOf(buffer), buffer.bytes);
    }
  }

  private addressOf(buffer: BufferArgument): number {
    return this.layout.stackTop + (this.offsets.get(buffer) ?? 0);
  }

  private valueOf(argument: Argument): Integer {
    if (argument.kind === 'number') return argument;
    const address =
      argument.kind === 'symbol' ? symbolValue(this.firmware, argument.name) : this.addressOf(argument);
    return { value: BigInt(address), isWide: false };
  }

  /** The buffers of a role, in order. */
  private buffers(role: Role): PlacedBuffer[] {
    const placed: PlacedBuffer[] = [];
    let taken = 0;
    for (const buffer of this.offsets.keys()) {
      if (roleOf(buffer) !== role) continue;
      const { kind, size } = buffer;
      const first = 'repeats' in buffer ? placed.find((other) => other.size === size) : undefined;
      placed.push({ kind, address: this.addressOf(buffer), size, start: first?.start ?? taken });
      if (!first) taken += size;
    }
    return placed;
  }

  /** The buffers of one kind of argument, in all the calls. Those of `input` leave out the `public:` ones. */
  buffersOf(kind: SizedKind): PlacedBuffer[] {
    return this.buffers(kind === 'public' ? 'input' : kind).filter((buffer) => buffer.kind === kind);
  }

  /** Shares these bytes out among the buffers of a role, in order. */
  fill(role: Role, bytes: Uint8Array): void {
    for (const { address, start, size } of this.buffers(role)) {
      this.machine.write(address, bytes.subarray(start, start + size));
    }
  }

  /** Gathers the buffers of a role into `bytes`. */
  collect(role: Role, bytes: Uint8Array): void {
    for (const { address, start, size } of this.buffers(role))
      bytes.set(this.machine.read(address, size), start);
  }

  /** Readies the machine for one of the calls. */
  start(index: number): void {
    const entry = this.entries[index];
    if (!entry) throw new RangeError(`There is no call ${index}.`);
    this.enter(entry);
  }

  /** Readies the machine for any function, as the AAPCS says. Other registers start at zero. */
  enter(entry: Entry): void {
    const { machine } = this;
    for (let number = 0; number < SP; number++) machine.setRegister(number, entry.inRegisters[number] ?? 0);
    const stack = this.layout.stackTop - 8 * Math.ceil(entry.onStack.length / 8);
    if (entry.onStack.length > 0) machine.write(stack, entry.onStack);
    machine.setRegister(SP, stack);
    machine.start(entry.address);
    this.currentCall = entry.name;
  }
}

// Stand-ins for the hardware that firmware expects: functions that return at once, and registers.
import { UserError } from '../../common/errors.ts';
import { formatAddress } from '../../common/format.ts';
import { wordsOf } from '../../common/numbers.ts';
import { LR, type Machine, PC, RETURN_ADDRESS } from '../machine.ts';
import { markMemory, markRegister } from '../marking.ts';
import { resultRegisters } from './aapcs.ts';
import type { Firmware } from './elf.ts';
import { type Segment, segmentStoring } from './segments.ts';
import type { Action, Result, Stub } from './stub-notation.ts';
import { functionAddress } from './symbols.ts';

/** As in native/machine/registers.c. */
const MOST_STUBS = 64;

/** The bytes that seed the random numbers of all stubs. */
export const STUB_SEED_SIZE = 8;

/** Keeps a damaged length, as under a fault, from holding the machine up. */
const MOST_FILLED_BYTES = 2 ** 20;

/** `wfi`, which the host answers, and `bx lr`. */
const TRAP = Uint8Array.of(0x30, 0xbf, 0x70, 0x47);

function withTrap(segments: Segment[], { symbols }: Firmware, name: string, address: number): Segment[] {
  const holder = segmentStoring(segments, address, TRAP.length);
  if (!holder || symbols.some(({ kind, value }) => kind === 'function' && value === address + 3))
    throw new UserError(`${name} cannot be stubbed: it has less than four bytes of code.`);
  const bytes = Uint8Array.from(holder.bytes);
  bytes.set(TRAP, address - holder.address);
  return segments.with(segments.indexOf(holder), { ...holder, bytes });
}

/** The firmware with a trap at the start of each stubbed function. */
export function withStubs(firmware: Firmware, stubs: Stub[]): Firmware {
  if (stubs.length > MOST_STUBS) throw new UserError(`There may be at most ${MOST_STUBS} stubs.`);
  let { segments } = firmware;
  for (const stub of stubs)
    if ('name' in stub)
      segments = withTrap(segments, firmware, stub.name, functionAddress(firmware, stub.name));
  return { ...firmware, segments, stubs };
}

/** One word, or two for a number that says so or for a function that returns 64 bits. */
function resultWords(machine: Machine, result: Result, isWide: boolean): number[] {
  if (result === 'random')
    return Array.from({ length: isWide ? 2 : 1 }, () => machine.core.register_random());
  const given = 'register' in result ? { value: BigInt(machine.register(result.register)), isWide } : result;
  return wordsOf({ value: given.value, isWide: isWide || given.isWide });
}

function perform(machine: Machine, action: Action, isWide: boolean): void {
  if (action.kind === 'end') {
    machine.setRegister(LR, RETURN_ADDRESS | 1);
    machine.setRegister(0, 0);
    return;
  }
  if (action.kind === 'fill') {
    const { length } = action;
    const address = machine.register(action.pointer);
    const size = Math.min(
      MOST_FILLED_BYTES,
      'bytes' in length ? length.bytes : machine.register(length.register),
    );
    if (size > 0 && machine.isMapped(address, size)) {
      machine.write(
        address,
        Uint8Array.from({ length: size }, () => machine.core.register_random()),
      );
      markMemory(machine, 'stub', address, size);
    }
  }
  for (const [register, word] of resultWords(machine, action.result, isWide).entries()) {
    machine.setRegister(register, word);
    if (action.result === 'random') markRegister(machine, 'stub', register);
  }
}

/** The firmware must be loaded already. */
export function installStubs(machine: Machine, firmware: Firmware): void {
  const actions = new Map<number, { action: Action; isWide: boolean }>();
  for (const stub of firmware.stubs ?? []) {
    if ('name' in stub) {
      const isWide = resultRegisters(firmware, stub.name)?.includes(1) === true;
      actions.set(functionAddress(firmware, stub.name), { action: stub.action, isWide });
    } else if (machine.isMapped(stub.first, 1))
      throw new UserError(
        `${formatAddress(stub.first)} is memory, and only a peripheral can be stubbed by its address. Stub a function by its name.`,
      );
    else machine.core.register_stub(stub.first, stub.last, Number(stub.value), stub.value === 'random');
  }
  if (actions.size === 0) return;
  machine.peripheral = {
    serve() {
      const stub = actions.get(machine.register(PC));
      if (stub) perform(machine, stub.action, stub.isWide);
      return stub !== undefined;
    },
    save: () => () => undefined,
  };
}

export function seedStubs({ core }: Machine, seed: Uint8Array): void {
  const view = new DataView(seed.buffer, seed.byteOffset, STUB_SEED_SIZE);
  core.register_seed(view.getUint32(0, true), view.getUint32(4, true));
}

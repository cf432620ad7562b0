// Reads and writes the places that a fault can strike, all as whole numbers.
import { UserError } from '../../common/errors.ts';
import { formatAddress } from '../../common/format.ts';
import type { Firmware } from '../firmware/elf.ts';
import { type Span, symbolSpan } from '../firmware/symbols.ts';
import { type Machine, PC, SP, STATUS } from '../machine.ts';
import { type FaultPlace, formatPlace, PLACES } from './fault.ts';

/** A place's contents just now, and the way to change them. */
export interface Cell {
  bits: number;
  value: bigint;
  write: (value: bigint) => void;
}

const FLAGS = 0xf800_0000;

export const fromLittleEndian = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

const toLittleEndian = (value: bigint, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, index) => Number((value >> BigInt(8 * index)) & 0xffn));

function registerCell(machine: Machine, number: number): Cell {
  // The low bits of these two are wired. Writing the counter with its own set keeps the Thumb state.
  const wired = (value: number): number => ({ [SP]: value & ~3, [PC]: value | 1 })[number] ?? value;
  return {
    bits: 32,
    value: BigInt(machine.register(number)),
    write: (value) => machine.setRegister(number, wired(Number(value))),
  };
}

function flagsCell(machine: Machine): Cell {
  const status = machine.register(STATUS);
  return {
    bits: 32,
    value: BigInt((status & FLAGS) >>> 0),
    write: (value) => machine.setRegister(STATUS, (Number(value) & FLAGS) | (status & ~FLAGS)),
  };
}

/** The instruction at the program counter, its first halfword highest. It has no bits if it is unmapped. */
export function instructionCell(machine: Machine): Cell {
  const address = machine.register(PC);
  const isWide = machine.isMapped(address, 2) && fromLittleEndian(machine.read(address, 2)) >= 0xe800n;
  const size = isWide ? 4 : 2;
  if (!machine.isMapped(address, size)) return { bits: 0, value: 0n, write: () => undefined };
  const turned = (value: bigint): bigint => (isWide ? ((value & 0xffffn) << 16n) | (value >> 16n) : value);
  return {
    bits: 8 * size,
    value: turned(fromLittleEndian(machine.read(address, size))),
    write: (value) => machine.replaceNext(toLittleEndian(turned(value), size)),
  };
}

type InMemory = Extract<FaultPlace, { in: 'memory' }>;

function spanOf(firmware: Firmware, place: InMemory): Span {
  const { symbol, offset, size } = place;
  if (symbol === null) return { address: offset, size: size ?? 4 };
  if (!firmware.symbols.some(({ name }) => name === symbol))
    throw new UserError(`A fault cannot strike "${symbol}": the firmware has no such symbol. Use ${PLACES}.`);
  const span = symbolSpan(firmware, symbol);
  const room = span.size > 0 ? span.size - offset : Infinity;
  if (room < (size ?? 1))
    throw new UserError(`A fault cannot strike ${formatPlace(place)}: ${symbol} has ${span.size} bytes.`);
  return { address: span.address + offset, size: size ?? Math.min(4, room) };
}

/** An instruction may have fewer. */
export function bitCountOf(firmware: Firmware, place: FaultPlace): number {
  return place.in === 'memory' ? 8 * spanOf(firmware, place).size : 32;
}

/** Throws at once for a place that does not exist. What it returns reads the place when called. */
export function findPlace(
  machine: Machine,
  firmware: Firmware,
  place: Exclude<FaultPlace, { in: 'insn' }>,
): () => Cell {
  if (place.in === 'register') return () => registerCell(machine, place.number);
  if (place.in === 'flags') return () => flagsCell(machine);
  const { address, size } = spanOf(firmware, place);
  if (address + size > 2 ** 32 || !machine.isMapped(address, size))
    throw new UserError(`A fault cannot strike ${formatAddress(address)}: no memory is mapped there.`);
  return () => ({
    bits: 8 * size,
    value: fromLittleEndian(machine.read(address, size)),
    write: (value) => machine.write(address, toLittleEndian(value, size)),
  });
}

export function checkPlace(machine: Machine, firmware: Firmware, place: FaultPlace): void {
  if (place.in === 'memory') findPlace(machine, firmware, place);
}

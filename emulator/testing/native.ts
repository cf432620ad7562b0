// Runs cases on native Unicorn, through native.c.
import { execFileSync } from 'node:child_process';
import type { Firmware } from '../firmware/elf.ts';
import { functionAddress } from '../firmware/symbols.ts';
import { type Cpu, CPUS, type Machine, PAGE_SIZE } from '../machine.ts';

export interface Region {
  address: number;
  writable: boolean;
  bytes: Uint8Array;
}

export interface NativeResult {
  /** In the words of our own Machine, where they have one meaning. */
  stop: string;
  registers: number[];
  memoryHash: number;
  instructions: number;
  seconds: number;
}

const ERRORS: Record<number, string> = {
  6: 'read-unmapped',
  7: 'write-unmapped',
  8: 'fetch-unmapped',
  10: 'undefined',
  12: 'write-protected',
};
const EXCEPTIONS: Record<number, string> = {
  1: 'undefined',
  2: 'supervisor-call',
  3: 'fetch-unmapped',
  4: 'unaligned',
  7: 'breakpoint',
  17: 'undefined',
  18: 'arm-state',
};
const RESULT_WORDS = 22;

const words = (values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

export function runNative(cpu: Cpu, regions: Region[], cases: number[][], tracing = false): NativeResult[] {
  const program = process.env.LEAKLAB_NATIVE_UNICORN;
  if (!program) throw new Error('Run this through npm, which provides native Unicorn.');
  const input = Buffer.concat([
    words([CPUS.indexOf(cpu), Number(tracing), regions.length]),
    ...regions.flatMap(({ address, writable, bytes }) => [
      words([address, bytes.length, Number(writable)]),
      bytes,
    ]),
    words(cases.flat()),
  ]);
  const output = new Uint32Array(
    Uint8Array.from(execFileSync(program, { input, maxBuffer: Infinity })).buffer,
  );
  return cases.map((_, index) => {
    const [error = 0, exception = 0, ...rest] = output.subarray(
      index * RESULT_WORDS,
      (index + 1) * RESULT_WORDS,
    );
    const [memoryHash = 0, instructions = 0, microseconds = 0] = rest.slice(17);
    const stop = (error ? ERRORS[error] : EXCEPTIONS[exception]) ?? `error ${error}, exception ${exception}`;
    return {
      stop,
      registers: rest.slice(0, 17),
      memoryHash,
      instructions,
      seconds: microseconds / 1e6,
    };
  });
}

export function mapRegions(machine: Machine, regions: Region[]): void {
  for (const { address, writable, bytes } of regions) {
    machine.map(address, bytes.length, writable, (memory) => memory.set(bytes));
  }
}

/** What native.c reports of the same machine. */
export function stateOf(machine: Machine, regions: Region[]): { registers: number[]; memoryHash: number } {
  let hash = 0;
  for (const { address, bytes } of regions.filter(({ writable }) => writable)) {
    const memory = new Uint32Array(machine.read(address, bytes.length).buffer);
    for (let i = 0; i < memory.length; i++)
      hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ (memory[i] ?? 0), 0x01000193);
  }
  return {
    registers: Array.from({ length: 17 }, (_, number) => machine.register(number)),
    memoryHash: hash >>> 0,
  };
}

export function setRegisters(machine: Machine, registers: number[]): void {
  machine.start(registers[15] ?? 0);
  for (const [number, value] of registers.entries()) if (number !== 15) machine.setRegister(number, value);
}

/** Firmware from `compile` as plain regions, and a call into it that returns to a breakpoint. */
export function asCall(
  firmware: Firmware,
  name: string,
  args: number[],
): { regions: Region[]; registers: number[] } {
  const flash = { address: 0x0800_0000, writable: false, bytes: new Uint8Array(256 * PAGE_SIZE).fill(0xbe) };
  const ram = { address: 0x2000_0000, writable: true, bytes: new Uint8Array(32 * PAGE_SIZE) };
  for (const { address, bytes } of firmware.segments) {
    const region = address < ram.address ? flash : ram;
    region.bytes.set(bytes, address - region.address);
  }
  const end = (region: Region): number => region.address + region.bytes.length;
  const general = Array.from({ length: 13 }, (_, number) => args[number] ?? 0);
  return {
    regions: [flash, ram],
    registers: [...general, end(ram), end(flash) - 15, functionAddress(firmware, name), 0],
  };
}

// Calls one routine of a firmware on numbers, to test it against BigInt.
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import fc from 'fast-check';
import { platform } from '#platform';
import { parseCall } from '../../emulator/firmware/call.ts';
import { parseElf } from '../../emulator/firmware/elf.ts';
import { Program } from '../../emulator/firmware/program.ts';
import { Machine } from '../../emulator/machine.ts';
import { runCall } from '../../emulator/tracing/recorder.ts';
import { loadModule } from '../platform/binaries.ts';
import { finish } from './finish.ts';

export { finish };

/** The call's operands are `input:32`, and its result is `out:N`. Numbers are little-endian. */
export async function openRoutine(system, cpu, call, outputSize) {
  const firmware = parseElf(await platform.readBinary(`${system}/${cpu}.elf`));
  const machine = await Machine.open(await loadModule('emulator'), cpu);
  const program = new Program(machine, firmware, [parseCall(call)]);
  return (...operands) => {
    program.fill('input', Uint8Array.from(operands.flatMap((each) => [...numberToBytesLE(each, 32)])));
    program.start(0);
    const { crash, cycles } = finish(runCall(program, 1e7));
    if (crash) throw new Error(crash);
    const output = new Uint8Array(outputSize);
    program.collect('out', output);
    return { value: bytesToNumberLE(output), returned: machine.register(0), cycles };
  };
}

const EDGES = [0, 1, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffff0000, 0xfffffffe, 0xffffffff];
const wordsOf = (word) => fc.array(word, { minLength: 8, maxLength: 8 });

/** 256-bit numbers, most of them made of words that send a carry a long way. */
export const carryProne = fc
  .oneof(
    wordsOf(fc.constantFrom(0, 0xffffffff)),
    wordsOf(fc.oneof({ arbitrary: fc.constant(0xffffffff), weight: 3 }, fc.constantFrom(...EDGES))),
    wordsOf(fc.constantFrom(...EDGES)),
    wordsOf(fc.noBias(fc.integer({ min: 0, max: 0xffffffff }))),
  )
  .map((words) => bytesToNumberLE(new Uint8Array(Uint32Array.from(words).buffer)));

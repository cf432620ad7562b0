// Runs compiled firmware for tests.
import { parseCall } from '../../emulator/firmware/call.ts';
import { parseElf } from '../../emulator/firmware/elf.ts';
import { Program } from '../../emulator/firmware/program.ts';
import type { Cpu } from '../../emulator/machine.ts';
import { openMachine } from '../../emulator/testing/harness.ts';

const KEPT_REGISTERS = [4, 5, 6, 7, 8, 9, 10, 11];

/**
 * Makes the calls in order, in the notation of `--call`. For each it gives how it ended, what it left in r0 and r1,
 * and its modelled cycles. `outputs` has what all the calls left in their `output:N` arguments.
 */
export async function runCalls(elf: Uint8Array, cpu: Cpu, texts: string[], outputSize = 0) {
  const machine = await openMachine(cpu);
  const program = new Program(machine, parseElf(elf), texts.map(parseCall));
  const calls = texts.map((text, index) => {
    program.start(index);
    for (const number of KEPT_REGISTERS) machine.setRegister(number, 0x1111_1111 * number);
    const stackPointer = machine.register(13);
    const stop = machine.run({ instructions: 500_000_000 });
    const isTidy =
      machine.register(13) === stackPointer &&
      KEPT_REGISTERS.every((number) => machine.register(number) === 0x1111_1111 * number);
    return {
      text,
      stop: stop === 'returned' && !isTidy ? 'changed a kept register' : stop,
      low: machine.register(0),
      high: machine.register(1),
      cycles: machine.cycles,
      at: machine.register(15),
    };
  });
  const outputs = new Uint8Array(outputSize);
  program.collect('output', outputs);
  return { calls, outputs };
}

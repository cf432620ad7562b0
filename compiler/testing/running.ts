// Runs compiled firmware for tests.
import { parseCall, type Role, roleSize } from '../../emulator/firmware/call.ts';
import { parseElf } from '../../emulator/firmware/elf.ts';
import { Program } from '../../emulator/firmware/program.ts';
import { type Cpu, Machine } from '../../emulator/machine.ts';
import { loadModule } from '../../lab/platform/binaries.ts';

const KEPT_REGISTERS = [4, 5, 6, 7, 8, 9, 10, 11];
const LIMIT = { instructions: 500_000_000 };

/**
 * Makes the calls in order, in the notation of `--call`. For each it gives how it ended, what it left in r0 and r1,
 * and its modelled cycles. `supplies` has the bytes of each role, and `outputs` has what they left in those of `out:N`.
 */
export async function runCalls(
  elf: Uint8Array,
  cpu: Cpu,
  texts: string[],
  supplies: Partial<Record<Role, Uint8Array>> = {},
) {
  const machine = await Machine.open(await loadModule('emulator'), cpu);
  const program = new Program(machine, parseElf(elf), texts.map(parseCall));
  for (const [role, bytes] of Object.entries(supplies)) program.fill(role as Role, bytes);
  const calls = texts.map((text, index) => {
    program.start(index);
    for (const number of KEPT_REGISTERS) machine.setRegister(number, 0x1111_1111 * number);
    const stackPointer = machine.register(13);
    let stop = machine.run(LIMIT);
    while (stop === 'paused') stop = machine.run(LIMIT);
    const isTidy =
      machine.register(13) === stackPointer &&
      KEPT_REGISTERS.every((number) => machine.register(number) === 0x1111_1111 * number);
    return {
      text,
      stop: stop === 'returned' && !isTidy ? 'changed a kept register' : stop,
      low: machine.register(0),
      high: machine.register(1),
      cycles: machine.cycles,
    };
  });
  const outputs = new Uint8Array(roleSize(program.calls, 'out'));
  program.collect('out', outputs);
  return { calls, outputs };
}

export async function cyclesOfCalls(elf: Uint8Array, cpu: Cpu, texts: string[]): Promise<number> {
  return (await runCalls(elf, cpu, texts)).calls.reduce((sum, { cycles }) => sum + cycles, 0);
}

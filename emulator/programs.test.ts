// Whole programs from GCC, against native Unicorn and against the probe's definition.
import { describe, expect, it } from 'vitest';
import { parseElf } from './firmware/elf.ts';
import { CPUS } from './machine.ts';
import { load, only, openMachine, record } from './testing/harness.ts';
import { asCall, mapRegions, runNative, setRegisters, stateOf } from './testing/native.ts';
import { compileProgram, PROGRAMS } from './testing/programs.ts';

const HARD_FLOAT = ['-O2', '-mfloat-abi=hard', '-mfpu=fpv4-sp-d16'];
const ones = (value) => (value >>> 0).toString(2).replaceAll('0', '').length;

async function expectNativeResult(name, flags, cpu) {
  const { regions, registers } = asCall(parseElf(compileProgram(name, flags, cpu)), 'run', [3]);
  const [native] = runNative(cpu, regions, [registers], true);
  const machine = await openMachine(cpu);
  mapRegions(machine, regions);
  setRegisters(machine, registers);

  expect([machine.run(), native.stop]).toEqual(['breakpoint', 'breakpoint']);
  expect(stateOf(machine, regions)).toEqual({ registers: native.registers, memoryHash: native.memoryHash });
  // The hook also sees the final breakpoint. It misses instructions whose IT condition fails.
  if (cpu === 'm0') expect(machine.instructions).toBe(native.instructions - 1);
}

describe.each(CPUS)('on the %s', (cpu) => {
  describe.each(PROGRAMS)('%s', (name) => {
    it('at -O2 ends as on native Unicorn', () => expectNativeResult(name, ['-O2'], cpu));

    it.each(['-O0', '-O1', '-O3', '-Os'])('at %s ends as on native Unicorn', { tags: 'long' }, (level) =>
      expectNativeResult(name, [level], cpu),
    );
  });

  it.each(['assorted', 'aes'])(
    'the samples of each instruction of %s add up to the bits that it flipped',
    async (name) => {
      const program = await load(compileProgram(name, ['-O2'], cpu), { cpu, call: 'run(1)' });
      const { machine } = program;
      const start = machine.snapshot();
      const { samples, instructions } = record(program, { model: only('distance') });

      machine.restore(start);
      program.start(0);
      const registers = () => Array.from({ length: 15 }, (_, number) => machine.register(number));
      const flipped = [];
      const sampled = [];
      for (let count = 1; count <= instructions; count++) {
        const before = registers();
        const from = machine.cycles;
        machine.run({ instructions: count });
        flipped.push(registers().reduce((sum, value, number) => sum + ones(value ^ before[number]), 0));
        sampled.push(samples.slice(from, machine.cycles).reduce((sum, sample) => sum + sample));
      }
      expect(machine.cycles).toBe(samples.length);
      expect(sampled).toEqual(flipped);
    },
  );
});

it('code for the floating-point unit ends as on native Unicorn', () =>
  expectNativeResult('assorted', HARD_FLOAT, 'm4'));

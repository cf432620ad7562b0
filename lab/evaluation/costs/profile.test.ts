import { describe, expect, it } from 'vitest';
import { functionAt } from '../../../emulator/firmware/symbols.ts';
import { PC, SP } from '../../../emulator/machine.ts';
import { experimentOn } from '../../catalogue.ts';
import { finish, openRoutine } from '../../testing/routines.ts';
import { Rig } from '../../victim/rig.ts';
import { callsTo, cyclesOfEach, someCallsTo } from './call-tree.ts';
import { profile } from './profile.ts';

const open = (settings) => Rig.open(experimentOn(settings));
const profileOf = async (settings) => finish(profile(await open(settings), true));
const namesOf = (parts) => parts.map(({ name }) => name);

/** The naive twin: looks at the registers before every instruction of every call. */
async function singleStep(settings) {
  const { program } = await open(settings);
  const { machine, firmware, layout } = program;
  const addresses = new Set();
  const entries = {};
  let stack = 0;
  for (const index of program.calls.keys()) {
    program.start(index);
    do {
      addresses.add(machine.register(PC));
      if (index === program.calls.length - 1)
        entries[machine.register(PC)] = (entries[machine.register(PC)] ?? 0) + 1;
      stack = Math.max(stack, layout.stackTop - machine.register(SP));
    } while (machine.run({ instructions: machine.instructions + 1 }) === 'limit');
  }
  const functions = new Map(
    Array.from(addresses, (address) => functionAt(firmware, address)).map(({ name, address }) => [
      name,
      entries[address] ?? 0,
    ]),
  );
  return { functions, stack, cycles: machine.cycles };
}

describe.each(['m0', 'm4'])('the profile of AES on the %s', async (cpu) => {
  const settings = { device: 'aes/plain', cpu };
  const { calls, footprint } = await profileOf(settings);
  const stepped = await singleStep(settings);

  it('has the calls and the cycles that single steps find', () => {
    expect(calls.cycles).toBe(stepped.cycles);
    expect(stepped.functions.size).toBeGreaterThan(5);
    for (const [name, count] of stepped.functions)
      expect([name, callsTo(calls, name).count]).toEqual([name, count]);
  });

  it('has those functions and the S-box as its code', () => {
    const others = footprint.code.filter(({ name }) => !stepped.functions.has(name));
    expect(namesOf(footprint.code)).toEqual(expect.arrayContaining([...stepped.functions.keys()]));
    expect(others.map(({ size }) => size)).toEqual([256]);
  });

  it('has the stack that single steps find, less any padding that is never written', () => {
    expect(footprint.stack).toBeLessThanOrEqual(stepped.stack);
    expect(footprint.stack).toBeGreaterThanOrEqual(stepped.stack - 4);
  });
});

describe('the profile of uniform P-256', async () => {
  const { calls, footprint, compiler } = await profileOf({
    device: 'p256/uniform',
    switches: { coordinates: 'jacobian' },
  });

  it('gives a function the cycles that it takes when called alone', async () => {
    const alone = await openRoutine('ecc', 'm0', 'field_multiply(out:32, input:32, input:32)', 32);
    expect(cyclesOfEach(calls, 'field_multiply')).toBe(alone(2n, 3n).cycles);
  });

  it('counts the schedule in use, and not the other one or the other curve', () => {
    expect(namesOf(footprint.code)).toContain('jacobian_rows');
    expect(namesOf(footprint.code).filter((name) => /projective_rows|25519|ladder/.test(name))).toEqual([]);
  });

  it('counts a variable that only ever holds zero, and none that is left alone', () => {
    expect(namesOf(footprint.variables)).toEqual(expect.arrayContaining(['row_values', 'alarm_raised']));
    expect(namesOf(footprint.variables).filter((name) => /point_sum|pair|ladder/.test(name))).toEqual([]);
  });

  it('names the compiler', () => {
    expect(compiler).toMatch(/^clang \d+\.\d+/);
  });

  it('refuses to give a figure for a function that never ran', () => {
    expect(() => someCallsTo(calls, 'point_add')).toThrow('never called point_add');
  });
});

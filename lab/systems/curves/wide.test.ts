import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CPUS } from '../../../emulator/machine.ts';
import { carryProne, openRoutine } from '../../testing/routines.ts';

const MOST = 2n ** 256n - 1n;

describe.each(CPUS)('wide.S on the %s', (cpu) => {
  it.each([
    ['wide_multiply(out:64, input:32, input:32)', (a, b) => a * b, 1300],
    ['wide_square(out:64, input:32)', (a) => a * a, 1050],
  ])('%s equals BigInt, in a constant time', async (call, expected, mostCycles) => {
    const run = await openRoutine('ecc', cpu, call, 64);
    const times = new Set();
    const matches = fc.property(carryProne, carryProne, (a, b) => {
      const { value, cycles } = run(a, b);
      expect(value).toBe(expected(a, b));
      times.add(cycles);
    });
    fc.assert(matches, { seed: 1, numRuns: cpu === 'm0' ? 4000 : 200, examples: [[MOST, MOST]] });
    expect(times.size).toBe(1);
    expect([...times][0]).toBeLessThan(mostCycles);
  });
});

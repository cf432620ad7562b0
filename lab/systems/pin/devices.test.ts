import { describe, expect, it } from 'vitest';
import { functionAddress } from '../../../emulator/firmware/symbols.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { sweep } from '../../evaluation/sweep/sweep.ts';
import { finish } from '../../testing/finish.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { Draws } from '../../victim/draws.ts';
import { firmwareOf } from '../../victim/images.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';

const bytes = (text) => new TextEncoder().encode(text);
const PIN = '27182818';

/** The PIN with each digit wrong in turn, and then right. */
const TRIES = [...[...PIN].map((_, index) => [...PIN].with(index, '5').join('')), PIN];

const replies = (device, cpu) =>
  withJob(1, async (job) => {
    const session = await (await openDeviceTarget(job, experimentOn({ device, cpu, key: PIN }))).session();
    const all = [];
    for (const typed of TRIES) all.push(await session.call(bytes(typed)));
    expect(all.map(({ output }) => output[0])).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 1]);
    expect(all.map(({ samples }) => samples.length)).toEqual(all.map(({ cycles }) => cycles));

    await expect(session.call(bytes('123'))).rejects.toThrow(/takes 8 bytes of input, not 3/);
    return all.map(({ cycles }) => cycles);
  });

describe.each(CPUS)('on the %s, only the PIN is accepted', (cpu) => {
  it('and pin/early-exit takes longer with each right digit', async () => {
    const times = await replies('pin/early-exit', cpu);
    expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
  });

  it('and pin/constant-time always takes as long', async () => {
    expect(new Set(await replies('pin/constant-time', cpu)).size).toBe(1);
  });

  it('and pin/hardened takes as long to refuse any other', async () => {
    expect(new Set((await replies('pin/hardened', cpu)).slice(0, -1)).size).toBe(1);
  });
});

describe('faults on pin/hardened', () => {
  /** The faults that open it, and how many tries had each outcome. */
  const sweepOf = (settings, plan) =>
    withJob(1, async (job) => {
      const given = { device: 'pin/hardened', key: PIN, input: '00000000', inputs: 'fixed', ...settings };
      const { tries, counts } = await lastOf(sweep(job, experimentOn(given), plan));
      return { counts, openers: tries.filter(({ output }) => output?.[0] === 1).map(({ faults }) => faults) };
    });

  it.each(CPUS)('no single skip opens it on the %s, however near the PIN is', async (cpu) => {
    for (const input of ['00000000', '99999999', '20000000', '37182818', '27183818', '27182819']) {
      const { openers, counts } = await sweepOf({ cpu, input }, { kind: 'skip' });
      expect({ input, openers, missed: counts.missed }).toEqual({ input, openers: [], missed: 0 });
      expect(counts.caught).toBeGreaterThan(10);
    }
  });

  it('nor does cutting both comparisons short after a right digit', async () => {
    const rig = await Rig.open(experimentOn({ device: 'pin/hardened', key: PIN }));
    const skipping = (...numbers) =>
      finish(
        rig.call(
          0,
          false,
          bytes('20000000'),
          numbers.map((number) => `skip@i:${number}`),
        ),
      );
    const path = Array.from(
      { length: skipping().instructions },
      (_, number) => skipping(number).strikes[0].address,
    );
    // The loop's branch is the last of the instructions that run for each digit of both comparisons.
    const branch = Math.max(...path.filter((at) => path.filter((other) => other === at).length === 16));
    const first = path.indexOf(branch);
    let second = first + 1;
    while (skipping(first, second).strikes[1].address !== branch) second++;
    expect(skipping(first, second)).toMatchObject({ output: Uint8Array.of(0), alarm: true });
  });

  it('one flipped bit does, in the byte that goes out', async () => {
    expect((await sweepOf({}, { kind: 'flip:r0:0' })).openers).not.toEqual([]);
  });

  it('and so do two skips, on the two tests', async () => {
    const { openers } = await sweepOf({ window: '280:330' }, { kind: 'skip', coverage: 'pairs' });
    expect(openers).not.toEqual([]);
  });
});

it('the released checks keep their addresses', async () => {
  const firmware = await firmwareOf(experimentOn({ device: 'pin/hardened' }));
  const addressOf = (variant) => functionAddress(firmware, `pin_check_${variant}`);
  expect(addressOf('constant_time')).toBe(0x0800_0000);
  expect(addressOf('hardened')).toBeGreaterThan(functionAddress(firmware, 'compare_early_exit'));
});

it('keys and random inputs are digits, all ten about as often', () => {
  const draws = new Draws(experimentOn({ device: 'pin/early-exit' }));
  const text = Array.from({ length: 1000 }, (_, index) =>
    String.fromCharCode(...draws.forCall(index).input),
  ).join('');
  expect(String.fromCharCode(...draws.key) + text).toMatch(/^\d{8008}$/);
  // Each count has a mean of 800 and a standard deviation of 27.
  for (const digit of '0123456789') expect(Math.abs(text.split(digit).length - 801)).toBeLessThan(4 * 27);
});

it.each([
  '12345678',
  '1234 5678',
  '1234-5678',
  '3132333435363738',
  '0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0x38',
])('takes a PIN written %s', (key) => {
  expect(experimentOn({ device: 'pin/early-exit', key, input: key })).toMatchObject({
    key: '3132333435363738',
    input: '3132333435363738',
  });
});

it.each(['1234', '1234567a', '0102030405060708', ''])('refuses the PIN "%s"', (key) => {
  expect(() => experimentOn({ device: 'pin/early-exit', key })).toThrow(
    /must be 8 characters from 0123456789/,
  );
});

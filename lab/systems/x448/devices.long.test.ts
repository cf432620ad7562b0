import { describe, expect, it } from 'vitest';
import { workspace } from '../../../cli/testing/command.ts';
import { toHex } from '../../../common/hex.ts';
import { randomSize, stepCount, X448 } from '../../../wasm/crypto/x448/x448.ts';
import { experimentOn } from '../../catalogue.ts';
import { loadModule } from '../../platform/binaries.ts';
import { encode, EVERY_OPTIONS, finish, hex, seededBytes, switchesOf, VECTORS } from '../../testing/x448.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';

/** RFC 7748, section 5.2. */
const AFTER_1000 =
  'aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38';

describe.each(['ladder', 'always_add'])('%s in WebAssembly', async (variant) => {
  const x448 = new X448(await loadModule('x448/core'));

  it.each(EVERY_OPTIONS)('gives the 1,000-iteration vector with %j', (options) => {
    let key = encode(5n);
    let input = encode(5n);
    for (let round = 0; round < 1000; round++) {
      const random = seededBytes(String(round), randomSize(options));
      [key, input] = [x448.scalarMultiply(key, input, variant, options, random), key];
    }
    expect(toHex(key)).toBe(AFTER_1000);
  });
});

describe.each(['x448/ladder', 'x448/always-add'])('%s on the emulator', (device) => {
  it.each(EVERY_OPTIONS)(
    'gives RFC 7748’s outputs in one time, in assembly and in C, with %j',
    async (options) => {
      for (const field of ['assembly', 'c']) {
        const times = new Set();
        for (const { key, input, output } of VECTORS) {
          const rig = await Rig.open(
            experimentOn({ device, switches: { ...switchesOf(options), field }, key }),
          );
          const result = finish(rig.call(0, false, hex(input)));
          expect([toHex(result.output), result.alarm]).toEqual([output, false]);
          times.add(result.cycles);
        }
        expect(times.size).toBe(1);
      }
    },
  );
});

describe('TVLA of the ladder under `weight`', () => {
  const device = 'x448/ladder';
  const { json } = workspace();
  const test = (options) => json(`tvla ${device} --sets 2 --noise 0.5 ${options}`);
  const randomised = '--set randomizePoint=true --set blindBits';
  const leakingStages = ({ stages }) => stages.filter(({ leaking }) => leaking).map(({ name }) => name);

  it('finds the input in the loop unprotected, and only around it when both are randomised', () => {
    expect(leakingStages(test('--window 0: --traces 150'))).toContain('ladder_loop');
    const result = test(`${randomised}=256 --window 0: --traces 300`);
    expect(leakingStages(result)).toEqual(expect.arrayContaining(['is_on_twist', 'convert_to_affine']));
    expect(leakingStages(result)).not.toContain('ladder_loop');
    expect(result.explanation).toMatch(/ladder_loop, is quiet/);
  });

  it('finds the key’s top bits past a 64-bit blind, in the steps that read them', () => {
    const { stages, samples } = test(`${randomised}=64 --vary key --traces 400`);
    const [first, last] = Object.values(stages[0].leaking).map(
      (sample) => (sample * stepCount(64)) / samples,
    );
    // Bit 447, which is always 1, is in step 65. Bit 290 is in step 222, and shares its word with two more.
    expect(first).toBeGreaterThan(64);
    expect(first).toBeLessThan(70);
    expect(Math.abs(last - 223)).toBeLessThan(8);
  });

  it('finds no key past a 256-bit blind', () => {
    expect(test(`${randomised}=256 --vary key --traces 400`).leaks).toBe(false);
  });

  it.each([
    ['leaky_swap', 'false', true],
    ['masked_swap', 'true', false],
  ])('finds a wide sign of the bit in %s (maskedSwap=%s): %s', async (name, maskedSwap, expected) => {
    // Two keys whose second swaps differ, under a random point and without noise.
    const means = [];
    for (const top of ['80', 'c0']) {
      const settings = {
        device,
        switches: { maskedSwap, randomizePoint: 'true' },
        key: '00'.repeat(55) + top,
        noise: 0,
      };
      const step = finish((await Rig.open(experimentOn({ ...settings, window: 'ladder_step' }))).locate(0));
      const swap = finish((await Rig.open(experimentOn({ ...settings, window: name }))).locate(0));
      const window = `${step.to}:${step.to + 2 * (swap.to - swap.from)}`;
      means.push(
        await withJob(2, async (job) => {
          const target = await openDeviceTarget(job, experimentOn({ ...settings, window, traces: 200 }));
          const mean = new Float64Array(target.sampleCount);
          for await (const { samples } of target.capture({ from: 0, to: target.traceCount }))
            for (const [index, sample] of samples.entries())
              mean[index % mean.length] += sample / target.traceCount;
          return mean.subarray(0, swap.to - swap.from);
        }),
      );
    }
    const widest = Math.max(...means[0].map((value, index) => Math.abs(value - means[1][index])));
    expect(widest > 4).toBe(expected);
  });
});

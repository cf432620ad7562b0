import { createCipheriv } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { experimentOn } from '../../catalogue.ts';
import { tvla } from '../../evaluation/tvla/tvla.ts';
import { loadModule } from '../../platform/binaries.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { finish } from '../../testing/finish.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { trueKey } from '../../victim/draws.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';

/** FIPS 197, appendices B and C.1. */
const VECTORS = [
  {
    key: '2b7e151628aed2a6abf7158809cf4f3c',
    input: '3243f6a8885a308d313198a2e0370734',
    output: '3925841d02dc09fbdc118597196a0b32',
  },
  {
    key: '000102030405060708090a0b0c0d0e0f',
    input: '00112233445566778899aabbccddeeff',
    output: '69c4e0d86a7b0430d8cdb78070b4c55a',
  },
];

const reference = (key, block) => toHex(createCipheriv('aes-128-ecb', key, null).update(block));

const callOnce = (rig, index) => finish(rig.call(index, false));

describe.each([
  ['aes/plain', {}],
  ['aes/shuffled', {}],
  ...['shared', 'per-round', 'per-byte'].map((masks) => ['aes/masked', { masks }]),
])('%s %o', (device, switches) => {
  describe.each(CPUS)('on the %s', (cpu) => {
    it.each(VECTORS)('gives FIPS 197’s $output', async ({ key, input, output }) => {
      const rig = await Rig.open(experimentOn({ device, switches, cpu, key, input, inputs: 'fixed' }));
      expect(toHex(callOnce(rig, 0).output)).toBe(output);
    });

    it('matches node:crypto on random keys and blocks, in a constant time', async () => {
      const times = new Set();
      for (let seed = 0; seed < 4; seed++) {
        const experiment = experimentOn({ device, switches, cpu, seed });
        const rig = await Rig.open(experiment);
        for (let index = 0; index < 25; index++) {
          const { input, output, cycles } = callOnce(rig, index);
          expect(toHex(output)).toBe(reference(trueKey(experiment), input));
          times.add(cycles);
        }
      }
      expect(times.size).toBe(1);
    });
  });
});

it.each([0, 7, 15])('aes/shuffled takes byte %d at each of the 16 turns about as often', async (place) => {
  const rig = await Rig.open(
    experimentOn({ device: 'aes/shuffled', window: 'shuffled_sub_bytes', noise: 0 }),
  );
  const traceOf = (index, input) => Array.from(rig.call(index, true, input), (chunk) => [...chunk]).flat();
  const counts = new Map();
  for (let index = 0; index < 16 * 50; index++) {
    // A call's order is the same for any input, so two traces part where the one byte that differs is loaded.
    const [plain, marked] = [0, 255].map((byte) => traceOf(index, new Uint8Array(16).with(place, byte)));
    const moment = plain.findIndex((sample, at) => sample !== marked[at]);
    counts.set(moment, (counts.get(moment) ?? 0) + 1);
  }
  expect(counts.size).toBe(16);
  // Each count has a mean of 50 and a standard deviation of 7.
  for (const count of counts.values()) expect(Math.abs(count - 50)).toBeLessThan(4 * 7);
});

it('aes/chained encrypts its own output again and again, for up to about 30 million cycles', async () => {
  const experiment = experimentOn({ device: 'aes/chained', switches: { blocks: '5200' } });
  const { input, output, cycles } = callOnce(await Rig.open(experiment), 0);
  // CBC over zeros feeds each output back in.
  const chain = createCipheriv('aes-128-cbc', trueKey(experiment), input).update(new Uint8Array(16 * 5200));
  expect(toHex(output)).toBe(toHex(chain.subarray(-16)));
  expect(Math.abs(cycles / 30e6 - 1)).toBeLessThan(0.2);
});

describe('the build for the host', { tags: 'core' }, async () => {
  const aes = new Aes(await loadModule('aes/core'));
  const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });

  it.each(VECTORS)('gives FIPS 197’s $output', ({ key, input, output }) => {
    for (const masks of [undefined, Uint8Array.of(1, 2, 3, 4, 5, 6)])
      expect(toHex(aes.encrypt(fromHex(key, ''), fromHex(input, ''), masks))).toBe(output);
  });

  it('matches node:crypto, plain and under any masks', () => {
    const matches = fc.property(
      bytes(16),
      bytes(16),
      fc.option(bytes(6), { nil: undefined, freq: 2 }),
      (key, block, masks) => {
        expect(toHex(aes.encrypt(key, block, masks))).toBe(reference(key, block));
      },
    );
    fc.assert(matches, { seed: 1, numRuns: 400 });
  });

  it('runs a last round key back to its key', () => {
    const returns = fc.property(bytes(16), (key) => {
      expect(aes.keyFromLastRound(aes.lastRoundKey(key))).toEqual(key);
    });
    fc.assert(returns, { seed: 1 });
  });

  it('matches node:crypto in counter mode', () => {
    const matches = fc.property(
      bytes(16),
      bytes(12),
      fc.uint8Array({ maxLength: 70, size: 'max' }),
      (key, nonce, text) => {
        const cipher = createCipheriv('aes-128-ctr', key, Uint8Array.of(...nonce, 0, 0, 0, 0));
        expect(toHex(aes.counterMode(key, nonce, text))).toBe(toHex(cipher.update(text)));
      },
    );
    fc.assert(matches, { seed: 1, numRuns: 50 });
  });
});

describe.each(CPUS)('the compiler has left the masking whole on the %s', (cpu) => {
  const test = (device, settings, order = 1) =>
    withJob(2, async (job) => {
      const experiment = experimentOn(
        { device, cpu, inputs: 'fixed-vs-random', noise: 0, traces: 10_000, ...settings },
        'core',
      );
      return tvla(await openDeviceTarget(job, experiment), statisticsOn(job), order);
    });

  // With the key as the input the first state is all zeros, as far from the average as can be.
  it.each([{}, { key: VECTORS[0].key, input: VECTORS[0].key }])(
    'no value’s weight depends on the input, even without noise: %o',
    { tags: cpu === 'm4' ? [] : 'long' },
    async (settings) => {
      expect((await test('aes/masked', settings)).leaks).toBe(false);
      expect((await test('aes/plain', settings)).leaks).toBe(true);
    },
  );

  it('fresh masks for each round keep it so, and do nothing about distances', { tags: 'long' }, async () => {
    const settings = {
      switches: { masks: 'per-round' },
      traces: 1000,
      key: VECTORS[0].key,
      input: VECTORS[0].key,
    };
    expect((await test('aes/masked', settings)).leaks).toBe(false);
    expect((await test('aes/masked', { ...settings, model: 'distance' })).leaks).toBe(true);
  });

  it.each(MODEL_NAMES)(
    'a mask for each byte is a clean control under %s, where shared masks are not',
    { tags: 'long' },
    async (model) => {
      const settings = { model, traces: 3000, key: VECTORS[0].key, input: VECTORS[0].key };
      expect((await test('aes/masked', { ...settings, switches: { masks: 'per-byte' } })).leaks).toBe(false);
      expect((await test('aes/masked', { ...settings, traces: 500 })).leaks).toBe(model !== 'weight');
    },
  );

  it('but distances do, as its header says', { tags: 'long' }, async () => {
    expect((await test('aes/masked', { model: 'distance' })).leaks).toBe(true);
  });
});

// What the protected devices of the matrix show for inputs that a random draw never gives.
import { describe, expect, it } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { P } from '../../wasm/crypto/x448/x448.ts';
import { experimentOn } from '../catalogue.ts';
import { lastOf } from '../core/pace.ts';
import { findAnalysis, runAnalysis } from '../running/analyses.ts';
import { openSubject } from '../running/subjects.ts';
import { finish } from '../testing/finish.ts';
import { hexOf, PRIME } from '../testing/p256.ts';
import { encode } from '../testing/x448.ts';
import { Draws } from '../victim/draws.ts';
import { Rig } from '../victim/rig.ts';
import { withJob } from '../workers/pool.ts';

const FOUR = { randomizePoint: 'true', blindBits: '256', flowCounter: 'true', maskedSwap: 'true' };
const x448Inputs = (...values) => values.map((value) => toHex(encode(value)));
const x25519Inputs = (...values) => x448Inputs(...values).map((hex) => hex.slice(0, 64));
const filled = (size) => ['00', 'ff'].map((byte) => byte.repeat(size));

const P25519 = 2n ** 255n - 19n;
const ORDER_8 = 325606250916557431795983626356110631294008115727848805560023387167927233504n;

/** One call for each of three keys, with the same random numbers. */
async function answersTo(device, switches, input) {
  const answers = [];
  for (const seed of [1, 2, 3]) {
    const drawn = toHex(new Draws(experimentOn({ device, switches, seed })).key);
    // P-256's loops start at the key's top 1, so every call shows its length. These keys have one length.
    const key = device.startsWith('p256') ? `c0${drawn.slice(2)}` : drawn;
    const rig = await Rig.open(experimentOn({ device, switches, key, input, inputs: 'fixed' }));
    const { output, alarm, cycles, crash } = finish(rig.call(0, false));
    answers.push({ output: output && toHex(output), alarm, cycles, crash });
  }
  return answers;
}

describe.each([
  ['x448/ladder', { ...FOUR, refuseLowOrder: 'true' }, x448Inputs(0n, 1n, P - 1n, P, P + 1n)],
  ['x25519/checked', {}, x25519Inputs(0n, 1n, P25519 - 1n, P25519, P25519 + 1n, ORDER_8, 2n)],
  ['x25519/checked', { onAlarm: 'stop', counter: 'true' }, x25519Inputs(0n, 1n, P25519 - 1n, ORDER_8)],
  ['p256/uniform', {}, [hexOf(0n, 0n), hexOf(0n, 1n), hexOf(1n, 0n), hexOf(PRIME, PRIME)]],
  ['p256/double-and-add', { verifyEvery: '1' }, [hexOf(0n, 0n), hexOf(1n, 1n)]],
  ['kem/beg', {}, filled(64)],
  ['kem/beg-plus', {}, filled(64)],
])('%s with %j', (device, switches, inputs) => {
  it.each(inputs)('refuses %s, with an output and a time that owe nothing to the key', async (input) => {
    const [first, ...others] = await answersTo(device, switches, input);
    expect(first).toMatchObject({ alarm: true, crash: null });
    expect(others).toEqual([first, first]);
  });
});

describe.each([
  ['x448/ladder', FOUR, x448Inputs(0n, 1n, P - 1n)],
  ['aes/masked', {}, filled(16)],
  ['aes/shuffled', {}, filled(16)],
  ['pin/constant-time', {}, ['30'.repeat(8), '39'.repeat(8)]],
  ['pin/hardened', {}, ['30'.repeat(8), '39'.repeat(8)]],
  ['otp/aes', {}, filled(16)],
  ['mac/shared-verifier', {}, filled(21 + 384)],
])('%s with %j', (device, switches, inputs) => {
  it.each(inputs.map((input) => [input.slice(0, 16), input]))(
    'takes %s… in a time that tells no key from another',
    async (_, input) => {
      const answers = await answersTo(device, switches, input);
      const signs = answers.map(({ alarm, cycles, crash }) => ({ alarm, cycles, crash }));
      expect(signs).toEqual(Array(3).fill({ alarm: false, cycles: signs[0].cycles, crash: null }));
      if (device.startsWith('mac')) expect(answers.map(({ output }) => output)).toEqual(['00', '00', '00']);
    },
  );
});

function testPower(settings) {
  const experiment = experimentOn({ inputs: 'fixed-vs-random', ...settings });
  return withJob(1, async (job) => {
    const opened = await openSubject(job, { experiment }, findAnalysis('tvla'));
    return lastOf(runAnalysis(job, { analysis: 'tvla', options: {} }, opened, { pace: 'all' }));
  });
}

it('X448’s randomisations hide an ordinary input from a leakage test, and not x = 1', async () => {
  const [ordinary, one] = x448Inputs(5n, 1n);
  const leaksWith = async (input) =>
    (await testPower({ device: 'x448/ladder', switches: FOUR, window: 'ladder_step', traces: 200, input }))
      .leaks;
  expect([await leaksWith(ordinary), await leaksWith(one)]).toEqual([false, true]);
});

it.each(['00', '52'])(
  'masks hide a first round whose S-boxes all get %s, as plain AES does not',
  async (byte) => {
    const settings = { key: '00'.repeat(16), input: byte.repeat(16), traces: 5000 };
    const plain = await testPower({ ...settings, device: 'aes/plain', window: 'sub_bytes' });
    const masked = await testPower({ ...settings, device: 'aes/masked', window: 'masked_round' });
    expect([plain.leaks, masked.leaks]).toEqual([true, false]);
  },
);

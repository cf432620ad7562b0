// The devices on pairings, on the emulator.
import { invert, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { BN254, BN766, SAMPLERS } from '../../../wasm/crypto/bn/curves.ts';
import { experimentOn } from '../../catalogue.ts';
import { bytesFrom, expectedOutput, mcl, openDevice, read, someG1, someG2 } from '../../testing/bn.ts';
import { carryProne, finish, openRoutine } from '../../testing/routines.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';
import { openBn } from './firmware.ts';

const { p } = BN254;
const MASKS = { randomizeLoop: 'true', blindPoint: 'true' };
const SHARED = ['mac/shared', 'kem/beg', 'kem/beg-plus'];

describe.each(['m0', 'm3', 'm4'])('on the %s', (cpu) => {
  it.each([
    ['fp_add', (a, b) => (a + b) % p],
    ['fp_subtract', (a, b) => (a - b + p) % p],
    ['fp_multiply', (a, b) => (a * b * invert(2n ** 256n % p, p)) % p],
  ])('%s agrees with BigInt', async (name, expected) => {
    const routine = await openRoutine('bn254', cpu, `${name}(out:32, input:32, input:32)`, 32);
    const element = fc.oneof(
      carryProne.map((number) => (number % 2n ** 254n) % p),
      carryProne.map((number) => p - 1n - (number % 2n ** 200n)),
    );
    const second = name === 'fp_multiply' ? fc.oneof(element, carryProne) : element;
    fc.assert(
      fc.property(element, second, (a, b) => routine(a, b).value === expected(a, b)),
      { seed: 1, numRuns: 1500 },
    );
  });

  it.each(['mac/plain', 'kem/plain'])('%s gives what mcl does', async (device) => {
    const { key, call } = await openDevice(device, { cpu });
    const { input, output } = call();
    expect(output).toEqual(expectedOutput(device, key, input));
  });
});

it.each([
  ...SAMPLERS.map((sampler, index) => ['mac/shared', { sampler, blindSampler: String(index % 2 === 1) }]),
  ['mac/shared', MASKS],
  ['kem/beg', {}],
  ['kem/beg-plus', {}],
  ['kem/beg-plus', MASKS],
])('%s with %j gives what mcl does, from the shares that the call before left', async (device, switches) => {
  const { rig, key, call } = await openDevice(device, { switches });
  const first = call(0);
  const second = call(1);
  expect(second.output).toEqual(expectedOutput(device, key, second.input));
  expect(second.kept).not.toEqual(first.kept);
  rig.kept = first.kept;
  expect(call(1).kept).toEqual(second.kept);
});

it.each(SHARED)(
  '%s still gives what mcl does after 1,000 refreshes, in any order',
  { tags: 'long' },
  async (device) => {
    const { key, call } = await openDevice(device);
    const late = call(1000);
    const earlier = call(300);
    expect(late.output).toEqual(expectedOutput(device, key, late.input));
    expect((await openDevice(device)).call(300).kept).toEqual(earlier.kept);
  },
);

it.each([0, 3, 200])('the MAC takes a message of %i bytes', async (length) => {
  const { key, call } = await openDevice('mac/plain', { input: bytesFrom('m', length) });
  expect(call().output).toEqual(expectedOutput('mac', key, bytesFrom('m', length)));
});

it('the MAC at 192 bits gives what the host does', async () => {
  const [{ key, call }, bn] = await Promise.all([
    openDevice('mac/plain', { switches: { level: '192' } }),
    openBn(BN766),
  ]);
  const { input, output } = call();
  expect(output).toEqual(bn.pair(key, bn.hashToG2(input)));
});

it('the firmware encodes as mcl does, and refuses the three exceptions', async () => {
  const encode = await openRoutine('bn254', 'm3', 'encode_bytes(input:32, input:32, out:32, 1)', 32);
  const root = pow(p - 3n, (p + 1n) / 4n, p);
  for (const t of [1n, 2n, 7n])
    expect(numberToBytesLE(encode(t, 5n).value, 32)).toEqual(
      read(mcl.Fp, numberToBytesLE(t, 32)).mapToG1().serialize(),
    );
  expect([0n, root, p - root].map((t) => encode(t, 5n).returned)).toEqual([0, 0, 0]);
});

it('key generation and encapsulation give what mcl does', async () => {
  const [bn, generator, sender] = await Promise.all([
    openBn(),
    openDevice('kem/keygen'),
    openDevice('kem/sender'),
  ]);
  expect(generator.call().output).toEqual(
    bn.publish(bn.multiplyGenerator(bytesToNumberLE(generator.key)).point),
  );
  const { output } = sender.call();
  expect(output.subarray(64)).toEqual(expectedOutput('kem', sender.key, output.subarray(0, 64)));
});

it.each(['kem/plain', 'kem/beg', 'kem/beg-plus'])('%s refuses what is not in G2', async (device) => {
  // Infinity, an x off the twist, and one on it.
  for (const x of [0, 1, 2]) {
    const { output, alarm } = (await openDevice(device, { input: new Uint8Array(64).with(0, x) })).call();
    expect([alarm, output.some(Boolean)]).toEqual([true, false]);
  }
});

it.each([
  [{ key: '00'.repeat(32) }, /is infinity/],
  [{ key: '01'.padEnd(64, '0') }, /not on the curve/],
  [{ key: 'ff'.repeat(32) }, /not below p/],
  [{ input: 'ab'.repeat(4097) }, /at most 4,096 bytes/],
  [{ key: toHex(bytesFrom(1)), switches: { level: '192' } }, /must be 96 bytes/],
])('a bad key or message is named: %#', (settings, message) => {
  expect(() => experimentOn({ device: 'mac/plain', ...settings })).toThrow(message);
});

it('a pairing keeps to its modelled cycles', async () => {
  const cyclesOf = async (device) => {
    const { rig, call } = await openDevice(device, { window: 'pairing' });
    const { from, to } = finish(rig.locate(0));
    return { pairing: to - from, whole: call().cycles };
  };
  const m3 = await cyclesOf('kem/plain');
  const m4 = await cyclesOf('mac/plain');
  expect(m3.pairing).toBeLessThanOrEqual(32e6);
  expect(m4.pairing).toBeLessThanOrEqual(15e6);
  expect(m3.whole).toBeLessThanOrEqual(1.4 * m3.pairing);
});

it('a power cut loses the new shares only if it comes before they are stored', async () => {
  const input = someG2(1).serialize();
  await withJob(2, async (job) => {
    const target = await openDeviceTarget(job, experimentOn({ device: 'mac/shared', noise: 0 }, 'start'));
    const session = await target.session();
    const windows = ['evaluate_line', 'evaluate_line', 'store_shares', 'evaluate_line'];
    const traces = [];
    for await (const samples of session.interrupt(
      windows.map((window) => ({ input: input.slice(0, 21), window })),
    ))
      traces.push(samples);
    expect(traces[1]).toEqual(traces[0]);
    expect(traces[3]).not.toEqual(traces[0]);
  });
});

it('a window may name a function after another', async () => {
  const startOf = async (window) => finish((await openDevice('mac/shared', { window })).rig.locate(0)).from;
  const [first, half, second] = await Promise.all(
    ['evaluate_line', 'mac_second_half', 'mac_second_half/evaluate_line'].map(startOf),
  );
  expect([first < half, half < second, second - half < 100_000]).toEqual([true, true, true]);
});

it('the verifier with shares accepts mcl’s tag before a refresh and after it, and refuses a changed one', async () => {
  const key = someG1('a key').serialize();
  const message = bytesFrom('a message', 21);
  const input = Uint8Array.of(...message, ...expectedOutput('mac', key, message));
  const right = await openDevice('mac/shared-verifier', { key, input });
  const wrong = await openDevice('mac/shared-verifier', { key, input: input.with(200, input[200] ^ 1) });
  expect([right.call(0), right.call(1), wrong.call(0)].map(({ output }) => output[0])).toEqual([1, 1, 0]);
});

it('the MAC’s key generation gives a new point of the curve in each call', async () => {
  const { call } = await openDevice('mac/keygen');
  const [first, second] = [0, 1].map((index) => read(mcl.G1, call(index).output));
  expect([first.isValid(), first.isZero(), first.isEqual(second)]).toEqual([true, false, false]);
});

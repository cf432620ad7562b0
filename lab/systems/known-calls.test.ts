// A key is confirmed or denied on many rows of a file.
import { createCipheriv } from 'node:crypto';
import { x25519 } from '@noble/curves/ed25519.js';
import { describe, expect, it } from 'vitest';
import { weightOfWord } from '../statistics/limbs.ts';
import { openSet, rowsOf, sourceOf } from '../testing/arrays.ts';
import { experimentFor } from '../testing/attacks.ts';
import { arrayTarget, hasStandingPart, promisesMore, uniform } from '../testing/noise.ts';
import { stepsOf } from '../testing/scenarios.ts';
import { targetOver } from '../traces/file-target.ts';
import { npyHeader } from '../traces/formats/npy.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { trueKey } from '../victim/draws.ts';
import { withJob } from '../workers/pool.ts';
import { predictionHelpers } from './aes/predictions.ts';
import { confirmScalar } from './curves/secret.ts';
import { X25519_SCALARS } from './x25519/curve.ts';

const random = uniform(1);
const bytes = (length) => Uint8Array.from({ length }, () => 256 * random());
const joined = (rows) => Uint8Array.from(rows.flatMap((row) => [...row]));
const attack = async (name, target) => (await withJob(1, (job) => stepsOf(job, { name }, target))).at(-1);

describe('of AES', async () => {
  const { sbox } = await predictionHelpers();
  const key = bytes(16);

  /** Of traces that leak each S-box's output. `change` may spoil a row's output. */
  function setUnder(keys, change = (output) => output, listed = keys) {
    const inputs = keys.map(() => bytes(16));
    const tables = {
      traces: inputs.map((input, row) =>
        input.map((byte, at) => weightOfWord(sbox[byte ^ keys[row][at]]) + 4 * random()),
      ),
      plaintexts: inputs,
      ciphertexts: inputs.map((input, row) =>
        change(createCipheriv('aes-128-ecb', keys[row], null).update(input), row),
      ),
      keys: listed,
    };
    return openSet(
      Object.entries(tables).map(([name, rows]) =>
        sourceOf(`${name}.npy`, Buffer.concat([npyHeader('|u1', [rows.length, 16]), joined(rows)])),
      ),
    );
  }
  const oneKey = Array(60).fill(key);

  it.each([
    ['a corrupt first row', (output, row) => (row === 0 ? bytes(16) : output), true, /59 of the 60 rows/],
    ['a zeroed first row', (output, row) => (row === 0 ? new Uint8Array(16) : output), true, /is confirmed/],
    ['every third row faulted', (output, row) => (row % 3 ? output : bytes(16)), true, /40 of the 60 rows/],
    [
      'only the first row right',
      (output, row) => (row === 0 ? output : bytes(16)),
      false,
      /only 1 of the 60/,
    ],
    ['all rows zeroed', () => new Uint8Array(16), false, /outputs are blank/],
  ])('with %s', async (_what, change, confirmed, explanation) => {
    expect(await attack('cpa', targetOver(await setUnder(oneKey, change)))).toMatchObject({
      key,
      confirmed,
      explanation: expect.stringMatching(explanation),
    });
  });

  it.each([3, 4])('with a fault in one row of every %d of a long set', async (period) => {
    const set = await setUnder(Array(700).fill(key), (output, row) => (row % period ? output : bytes(16)));
    expect(await attack('cpa', targetOver(set))).toMatchObject({ key, confirmed: true });
  });

  it('with a long warm-up under another key', async () => {
    const keys = [...Array(100).fill(bytes(16)), ...Array(900).fill(key)];
    expect(await attack('cpa', targetOver(await setUnder(keys)))).toMatchObject({
      key,
      confirmed: true,
      explanation: expect.stringMatching(/fits \d+ of the \d+ rows/),
    });
  });

  it.each(['cpa', 'dpa', 'template'])(
    'with a key for each trace, %s says so and claims nothing',
    async (name) => {
      const manyKeys = (length) => setUnder(Array.from({ length }, () => bytes(16)));
      const step = await attack(name, targetOver(await manyKeys(100), { profile: await manyKeys(500) }));
      expect(step).toMatchObject({
        key: null,
        explanation: expect.stringMatching(/differ from trace to trace/),
      });
      expect([hasStandingPart(step), promisesMore(step)]).toEqual([false, false]);
    },
  );

  it('with a key for each trace that the file does not list, template still claims nothing', async () => {
    const keys = Array.from({ length: 500 }, () => bytes(16));
    const target = targetOver(await setUnder(keys), { profile: await setUnder(keys) });
    const step = await attack('template', { ...target, hasManyKeys: undefined });
    expect([hasStandingPart(step), promisesMore(step)]).toEqual([false, false]);
  });

  it('with a table of keys that is wrong, still confirms the key', async () => {
    const set = await setUnder(
      oneKey,
      undefined,
      oneKey.map(() => bytes(16)),
    );
    expect(await attack('cpa', targetOver(set))).toMatchObject({ key, confirmed: true });
  });
});

describe('of a curve', () => {
  const scalar = 2n ** 254n + 8n * 123_456_789n;
  const key = Buffer.from(scalar.toString(16), 'hex').reverse();
  const inputs = Array.from({ length: 5 }, () => x25519.getPublicKey(bytes(32)));

  it.each([
    ['a corrupt first row', (output, row) => (row === 0 ? bytes(32) : output), true],
    ['a zeroed first row', (output, row) => (row === 0 ? new Uint8Array(32) : output), true],
    ['only the first row right', (output, row) => (row === 0 ? output : bytes(32)), false],
  ])('with %s', async (_what, change, isConfirmed) => {
    const outputs = inputs.map((input, row) => change(x25519.getSharedSecret(key, input), row));
    const target = arrayTarget(new Int16Array(5), 1, joined(inputs), joined(outputs));
    expect((await confirmScalar(target, X25519_SCALARS, scalar)) !== null).toBe(isConfirmed);
  });
});

it('of a pairing, with a corrupt first row', { tags: 'long' }, async () => {
  const experiment = experimentFor('pairing-cpa', { device: 'mac/plain', traces: 100 });
  await withJob(1, async (job) => {
    const device = await openDeviceTarget(job, experiment);
    const { samples, inputs, outputs } = await rowsOf(device);
    outputs[0][7] ^= 1;
    const file = arrayTarget(
      Int16Array.from(samples.flat()),
      device.sampleCount,
      joined(inputs),
      joined(outputs),
    );
    const target = { ...file, scale: device.scale, label: device.label, secondDevice: device.secondDevice };
    expect((await stepsOf(job, { name: 'pairing-cpa' }, target)).at(-1)).toMatchObject({
      key: trueKey(experiment),
      confirmed: true,
      explanation: expect.stringMatching(/fits 14 of the 15 rows/),
    });
  });
});

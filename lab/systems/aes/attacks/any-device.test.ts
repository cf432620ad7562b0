// AES as other people's devices leak it. The traces are drawn by formula, as no firmware runs a round in one clock.
import { createCipheriv } from 'node:crypto';
import { afterAll, describe, expect, it } from 'vitest';
import { toHex } from '../../../../common/hex.ts';
import { weightOfWord } from '../../../statistics/limbs.ts';
import { targetOf } from '../../../testing/arrays.ts';
import { lastStep } from '../../../testing/scenarios.ts';
import { Pool } from '../../../workers/pool.ts';
import { predictionHelpers } from '../predictions.ts';

/** FIPS 197, appendix A.1. */
const KEY = Buffer.from('2b7e151628aed2a6abf7158809cf4f3c', 'hex');
const LAST_KEY = Buffer.from('d014f9a8c9ee2589e13f0cc8b6630ca6', 'hex');
const SHIFT = [0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11];

const { sbox, invSbox } = await predictionHelpers();
const pools = [new Pool(1), new Pool(3)];
afterAll(() => pools.forEach((pool) => pool.close()));

const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
const randomBytes = (count) => stream.update(Buffer.alloc(count));
const noise = (count) => Array.from(randomBytes(count), (byte) => 1000 + byte / 70);
const inputs = Array.from({ length: 2500 }, () => randomBytes(16));
const outputs = inputs.map((input) => createCipheriv('aes-128-ecb', KEY, null).update(input));

function run(name, target, options = {}, pace = 'all', pool = pools[0]) {
  return lastStep(name, target, pool.startJob(), { pace, options });
}

const flips = (output, byte, guess) => weightOfWord(invSbox[output[byte] ^ guess] ^ output[SHIFT[byte]]);
const leaking = (leak) => outputs.map((output) => noise(70).map((value, at) => value + leak(output, at)));

function pearson(xs, ys) {
  const centred = (values) => {
    const mean = values.reduce((a, b) => a + b) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const x = centred(xs);
  const y = centred(ys);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

describe('the last round in hardware', () => {
  const traces = leaking((output, at) =>
    at === 66 ? SHIFT.reduce((sum, _, byte) => sum + flips(output, byte, LAST_KEY[byte]), 0) : 0,
  );

  it('is found unasked, from the outputs alone', async () => {
    const target = { ...(await targetOf(traces, inputs, outputs)), inputSize: 0 };
    const step = await run('cpa-last-round', target);
    expect([step.roundKey, step.key].map(toHex)).toEqual([LAST_KEY, KEY].map(toHex));
    expect(step.parts.every(({ standsOut }) => standsOut)).toBe(true);
    expect(step.explanation).toMatch(/hardware hypothesis fits/);
  });

  it('has Pearson’s correlations, the same on any number of workers', async () => {
    const target = await targetOf(traces, inputs, outputs);
    const [step, shared] = await Promise.all(
      pools.map((pool) => run('cpa-last-round', target, { hypothesis: 'hardware' }, 'watched', pool)),
    );
    expect(step.confirmed).toBe(true);
    expect(shared.parts).toEqual(step.parts);
    for (const byte of [0, 7, 13]) {
      const { heights, positions, curve } = step.parts[byte];
      const wanted = (guess, sample) =>
        pearson(
          outputs.map((output) => flips(output, byte, guess)),
          traces.map((trace) => trace[sample]),
        );
      for (const guess of [0, 99, LAST_KEY[byte]])
        expect(heights[guess]).toBeCloseTo(wanted(guess, positions[guess]), 10);
      for (const sample of [0, 63, 66, 69])
        expect(curve[sample]).toBeCloseTo(wanted(LAST_KEY[byte], sample), 10);
    }
  });

  it.each(['weight', 'distance'])('is not what the hypothesis %s means', async (hypothesis) => {
    const { parts } = await run('cpa-last-round', await targetOf(traces, inputs, outputs), { hypothesis });
    // ShiftRows leaves the first row in place, so only the other bytes tell the hypotheses apart.
    expect(parts.filter(({ standsOut }, byte) => standsOut && byte % 4 !== 0)).toEqual([]);
  });

  it('is not taken for a device that leaks the weight, nor for noise', async () => {
    const software = leaking((output, at) =>
      at < 16 ? weightOfWord(invSbox[output[at] ^ LAST_KEY[at]]) : 0,
    );
    const step = await run('cpa-last-round', await targetOf(software, inputs, outputs));
    expect([step.confirmed, step.predicted]).toEqual([true, expect.stringMatching(/bits set in/)]);
    const { parts } = await run(
      'cpa-last-round',
      await targetOf(
        leaking(() => 0),
        inputs,
        outputs,
      ),
    );
    expect(parts.some(({ standsOut }) => standsOut)).toBe(false);
  });
});

describe.each([1, 4])('inputs of %i bytes', (size) => {
  // So few that a template’s profiling set lacks some of the rarest weights.
  const short = inputs.slice(0, 600).map((input) => input.subarray(0, size));
  const targetFor = (key) =>
    targetOf(
      short.map((input) =>
        noise(8).map((value, at) => value + (at < size ? weightOfWord(sbox[input[at] ^ key[at]]) : 0)),
      ),
      short,
    );
  const key = randomBytes(size);

  it.each(['cpa', 'dpa', 'template'])('give %s that much of the key', async (name) => {
    const step = await run(name, {
      ...(await targetFor(key)),
      secondDevice: { open: (own) => targetFor(own.key) },
    });
    expect([toHex(step.key), step.confirmed]).toEqual([toHex(key), false]);
    expect(step.explanation).toMatch(/only that much of the key/);
  });
});

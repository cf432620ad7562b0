import { describe, expect, it } from 'vitest';
import { expectMistake, workspace } from '../../../../cli/testing/command.ts';
import { toHex } from '../../../../common/hex.ts';
import { analyseDevice, attackDevice, experimentFor } from '../../../testing/attacks.ts';
import { countKnown } from '../../curves/secret.ts';

const { json, leaklab } = workspace();

const POINT = { randomizePoint: 'true' };
const MASKED = { maskedSwap: 'true' };
const FLOW = { flowCounter: 'true' };
const SHORT_BLIND = { blindBits: '64' };
const LONG_BLIND = { blindBits: '256' };
const ladder = (switches = {}, more = {}) => ({ device: 'x448/ladder', switches, seed: 7, ...more });
const alwaysAdd = (switches, more) => ({ ...ladder(switches, more), device: 'x448/always-add' });

function expectKey({ key, confirmed, truth, progress }) {
  expect({ key, confirmed, progress }).toEqual({ key: truth.key, confirmed: true, progress: 1 });
  expect(new Set(truth.ranks)).toEqual(new Set([1]));
}

function expectFailure({ key, confirmed, progress, explanation }, reason) {
  expect({ key, confirmed, progress }).toEqual({ key: null, confirmed: false, progress: 1 });
  expect(explanation).toMatch(reason);
}

/** The y of each point of one class, in a step's first plot. */
const heights = ({ evidence: [{ y, classes }] }, kind) => [...y.filter((_, at) => classes[at] === kind)];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function expectBitsToLockIn({ steps }) {
  const known = steps.map(({ bits }) => countKnown(bits));
  expect(known).toEqual(known.toSorted((a, b) => a - b));
  expect(new Set(known).size).toBeGreaterThan(10);
}

describe('ladder-cpa', () => {
  const WITHIN = { options: { correlate: 'within' } };

  it.each([ladder(), alwaysAdd()])(
    'recovers the whole key of $device, a bit at a time',
    { tags: 'long' },
    async (settings) => {
      const last = await attackDevice('ladder-cpa', settings, { pace: 'watched' });
      expectKey(last);
      expectBitsToLockIn(last);
      expect(Math.min(...heights(last, 0))).toBeGreaterThan(0.9);
      expect(Math.abs(mean(heights(last, 1)))).toBeLessThan(0.05);
    },
  );

  it.each([
    [POINT, /Point randomisation/],
    [SHORT_BLIND, /Blinding/],
  ])('loses its way at once across traces with %o', { tags: 'long' }, async (switches, reason) => {
    const last = await attackDevice('ladder-cpa', ladder(switches));
    expectFailure(last, reason);
    expect([last.traces, heights(last, 0).length < 30, countKnown(last.bits) < 10]).toEqual([5, true, true]);
  });

  it('beats blinding alone within one trace', async () => {
    const last = await attackDevice('ladder-cpa', ladder(LONG_BLIND), WITHIN);
    expectKey(last);
    expect(last.traces).toBe(1);
  });

  it('does so only at low noise', async () => {
    expectFailure(await attackDevice('ladder-cpa', ladder(LONG_BLIND, { noise: 12 }), WITHIN), /noise/);
  });

  it('finds only chance within one trace of a randomised point, even without noise', async () => {
    const last = await attackDevice('ladder-cpa', ladder(POINT, { noise: 0 }), WITHIN);
    expectFailure(last, /own unprotected device gives (0\.9\d|1\.00).*Point randomisation/);
    expect(mean(heights(last, 0))).toBeLessThan(0.3);
  });

  it('asks for more than two traces to correlate across', async () => {
    expectFailure(
      await attackDevice('ladder-cpa', ladder({}, { traces: 2 }), { options: { correlate: 'across' } }),
      /at least 3/,
    );
  });
});

describe('swap', () => {
  const reading = (read) => ({ options: { read } });

  it('recovers the key from one trace with both randomisations on, a swap at a time', async () => {
    const last = await attackDevice('swap', ladder({ ...POINT, ...LONG_BLIND }), { pace: 'watched' });
    expectKey(last);
    expect(last.traces).toBe(1);
    expectBitsToLockIn({ steps: last.steps.slice(0, -1) });
  });

  it.each([
    { device: 'x25519/ladder', switches: {}, model: 'bench', jitter: 20 },
    { device: 'x25519/checked', switches: { verifyEvery: 'random', counter: 'index' } },
  ])('finds the swaps of $device, though they move', async (settings) => {
    expectKey(await attackDevice('swap', settings));
  });

  it('takes the blind off a key above the order of the curve', async () => {
    expectKey(await attackDevice('swap', alwaysAdd(SHORT_BLIND, { key: `fc${'ff'.repeat(55)}` })));
  });

  it('averages away a noise that hides the swaps of one trace', async () => {
    const noisy = ladder(POINT, { noise: 40 });
    expectFailure(await attackDevice('swap', noisy), /swaps in doubt/);
    expectKey(await attackDevice('swap', noisy, reading('averaged')));
  });

  it('averages out only the top bits that a 64-bit blind leaves bare', async () => {
    const last = await attackDevice('swap', ladder(SHORT_BLIND), reading('averaged'));
    expectFailure(last, /Blinding/);
    expect(new Set(last.truth.ranks.slice(-150))).toEqual(new Set([1]));
    expect(countKnown(last.bits)).toBeLessThan(165);
  });

  it('finds no mask in the masked swap, even without noise', async () => {
    const last = await attackDevice('swap', ladder(MASKED, { noise: 0 }));
    expectFailure(last, /none of \d+ places.*masked swap/);
    expect(countKnown(last.bits)).toBe(3);
  });

  it('still matches its operands, until the noise is too great', async () => {
    const experiment = experimentFor('swap', ladder({ ...POINT, ...LONG_BLIND, ...MASKED }));
    const { curves } = await analyseDevice('success', experiment, {
      attack: 'swap',
      read: 'operands',
      runs: '1',
      noises: '2,6',
    });
    expect(curves).toMatchObject([
      { parts: 'bits', traces: [1], keyRate: [1], byteRate: [1] },
      { parts: 'bits', traces: [1], keyRate: [0], byteRate: [0] },
    ]);
  });

  it('says when the window is too short', async () => {
    expectFailure(
      await attackDevice('swap', ladder({}, { window: '0:100000' })),
      /only 1\d of the loop’s 448/,
    );
  });
});

describe('loop-abort', () => {
  it('recovers the key, eight bits to a call, whatever hides the power', async () => {
    const last = await attackDevice('loop-abort', ladder({ ...POINT, ...MASKED }));
    expectKey(last);
    expectBitsToLockIn(last);
    expect([last.traces, last.spent]).toEqual([56, 'calls']);
  });

  it('tries again when the glitcher misses', async () => {
    const last = await attackDevice('loop-abort', alwaysAdd({}, { faultSuccess: 0.6, faultJitter: 500 }));
    expectKey(last);
    expect(last.traces).toBeGreaterThan(70);
  });

  it.each([
    [FLOW, /zeros.*flow counter/],
    [SHORT_BLIND, /Blinding/],
  ])('gives up within a few calls against %o', async (switches, reason) => {
    const last = await attackDevice('loop-abort', ladder(switches));
    expectFailure(last, reason);
    expect(last.traces).toBeLessThan(8);
  });

  it('keeps to its budget of calls', async () => {
    expectFailure(await attackDevice('loop-abort', ladder({}, { traces: 2 })), /ran out after 2, with 18 of/);
  });
});

it('the passive attacks need only a default capture, and give the clamped key', { tags: 'long' }, () => {
  const key = Buffer.alloc(56, 0x5b);
  json(`capture x448/ladder --key ${toHex(key)} --out ladder.npz`);
  for (const name of ['swap', 'ladder-cpa'])
    expect(json(`attack ${name} ladder.npz`)).toMatchObject({
      key: `58${'5b'.repeat(54)}db`,
      confirmed: true,
      traces: 1,
    });
  expectMistake(leaklab('attack loop-abort ladder.npz'), /file/);
});

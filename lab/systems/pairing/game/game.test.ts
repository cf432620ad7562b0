import { bytesToNumberLE } from '@noble/curves/utils.js';
import { describe, expect, it } from 'vitest';
import { BN254 } from '../../../../wasm/crypto/bn/curves.ts';
import { experimentOn } from '../../../catalogue.ts';
import { analyseDevice } from '../../../testing/attacks.ts';
import { bytesFrom, expectedOutput, mcl, read } from '../../../testing/bn.ts';
import { trueKey } from '../../../victim/draws.ts';
import { openBn } from '../firmware.ts';
import { advantage, firstBroken, lastProved, THEOREMS } from './bounds.ts';
import { LISTED } from './functions.ts';
import { Game, packed, unpacked } from './game.ts';
import { answerChallenges } from './player.ts';

const open = (device, lambda, bound) => Game.open(experimentOn({ device }), lambda, bound);
const wins = async (device, options, seed = 1) =>
  (await analyseDevice('game', experimentOn({ device, seed }), options)).success;
const giving = (leak) => ({ leak: () => leak });

describe.each([1, 2, 3])('with seed %i, bit by bit', (seed) => {
  it.each(['mac/plain', 'kem/plain'])('wins against %s', async (device) =>
    expect(await wins(device, { lambda: '8' }, seed)).toBe(true),
  );

  it.each(['mac/shared', 'kem/beg', 'kem/beg-plus'])('loses against %s', { tags: 'long' }, async (device) =>
    expect(await wins(device, { lambda: '8' }, seed)).toBe(false),
  );
});

it.each(['mac/shared', 'kem/beg', 'kem/beg-plus'])(
  'two calls win against %s from half a share on',
  async (device) => {
    const play = (lambda) => wins(device, { strategy: 'two-calls', lambda });
    expect([await play('110'), await play('128')]).toEqual([false, true]);
    expect(firstBroken(BN254, 0)).toBe(128);
  },
);

it.each(['mac/shared', 'kem/beg-plus'])(
  'each half of %s sees its own share, and of the other only the pairing that is handed over',
  async (device) => {
    const game = await open(device, 8);
    const views = [];
    const spy = { leak: (view) => BigInt(views.push(view)) };
    const { input, output } = await game.query([spy, spy]);
    const key = trueKey(experimentOn({ device }));
    expect(output).toEqual(expectedOutput(device, key, input));

    const pointOf = (number) => read(mcl.G1, unpacked(BN254, number));
    for (const name of ['share', 'next'])
      expect(mcl.add(...views.map((view) => pointOf(view[name]))).serialize()).toEqual(key);
    const paired = unpacked(BN254, device.startsWith('mac') ? views[0].share : views[0].next);
    const handedOver = expectedOutput(device, paired, input);
    for (const [half, { share, next, step, ...rest }] of views.entries()) {
      expect(rest).toEqual({
        query: 0,
        lambda: 8,
        scalar: 0n,
        input: bytesToNumberLE(input),
        partial: bytesToNumberLE(handedOver),
      });
      expect(packed(mcl.add(pointOf(share), pointOf(step)).serialize())).toBe(next);
      expect([share, next, step]).not.toContain(views[1 - half].share);
    }
  },
);

it('both halves of BEG-KEM see the logarithm of the first half’s step', async () => {
  const views = [];
  const spy = { leak: (view) => BigInt(views.push(view)) };
  await (await open('kem/beg', 8)).query([spy, spy]);
  const { point } = (await openBn()).multiplyGenerator(views[1].scalar);
  expect([packed(point), views[0].scalar]).toEqual([views[0].step, views[1].scalar]);
});

it('against one key, under min-entropy, a long trace loses where 16 bits win', async () => {
  const play = (strategy) => wins('kem/plain', { strategy, bound: 'entropy' });
  expect([await play('trace'), await play('bit-by-bit')]).toEqual([false, true]);
});

it('refuses a leak that passes its bound, is negative or fails, and says nothing of why', async () => {
  const game = await open('mac/shared', 8);
  const failing = { leak: ({ share }) => Promise.reject(new Error(String(share))) };
  const rounds = [await game.query([giving(255n), giving(256n)]), await game.query([giving(-1n), failing])];
  expect(rounds.map(({ leaks }) => leaks)).toEqual([
    [255n, null],
    [null, null],
  ]);
});

it('under min-entropy takes a long leak that says little, and refuses a short one that says more', async () => {
  const kind = await open('kem/beg', 8, 'entropy');
  const strict = await open('kem/beg', 8);
  expect((await kind.query([LISTED.trace, LISTED.weight])).leaks[0]).toBeGreaterThan(2n ** 8000n);
  expect((await strict.query([LISTED.trace, LISTED.weight])).leaks[0]).toBeNull();
  await expect(kind.query([LISTED['limb-weights'], LISTED.weight])).rejects.toThrow(/40\.4 bits/);
  await expect(kind.query([giving(0n), LISTED.weight])).rejects.toThrow(/typed function/);
  expect(kind.rounds).toHaveLength(1);
});

it('the weights of parts are what they say', () => {
  const share = 0xffffffff_00000003n;
  expect(['weight', 'limb-weights', 'byte-weights'].map((name) => LISTED[name].leak({ share }))).toEqual([
    34n,
    (32n << 6n) | 2n,
    0x88880002n,
  ]);
});

it('a tag that the device gave is no forgery', async () => {
  const game = await open('mac/plain', 0);
  const { input, output } = await game.query([giving(0n)]);
  expect(() => game.forge(input, output)).toThrow(/no forgery/);
  expect(game.forge(bytesFrom('another'), output)).toBe(false);
});

it('a challenge is a fair coin, is answered once, and ends the queries', async () => {
  const game = await open('kem/plain', 8);
  const bn = await openBn();
  const right = [0, 1, 2, 3, 4].reduce((sum) => sum + answerChallenges(bn, game, null), 0);
  expect(Math.abs(right - 50)).toBeLessThan(20);
  expect(() => game.decide(true)).toThrow(/challenge first/);
  await expect(game.query([giving(0n)])).rejects.toThrow(/queries end/);
});

it('the bounds are the papers’ formulas, and no proof reaches an attack', () => {
  const s = 2n ** 40n;
  const q = BN254.q;
  const formulas = [
    (l) => 2n ** (4n * l) * s * s,
    (l) => (9n * s * s + 3n * s) * 4n ** l,
    (l) => s ** 3n * 2n ** (2n * l + 1n),
  ];
  for (const [index, theorem] of THEOREMS.entries()) {
    const last = BigInt(lastProved(theorem, BN254, 40));
    const formula = formulas[index];
    expect([formula(last) < q, formula(last + 1n) < q]).toEqual([true, false]);
    expect(advantage(theorem, BN254, 10, 40)).toBeCloseTo(Math.log2(Number(formula(10n)) / Number(q)));
    for (const queries of [0, 40, 120])
      expect(lastProved(theorem, BN254, queries)).toBeLessThan(firstBroken(BN254, queries));
  }
});

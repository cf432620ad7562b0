import { expect, it } from 'vitest';
import { LimbCorrelation } from '../../wasm/analysis/limbs.ts';
import { pearson } from '../../wasm/analysis/testing/naive.ts';
import { loadModule } from '../platform/binaries.ts';
import { bytesFrom } from '../testing/bn.ts';
import { finish } from '../testing/finish.ts';
import { highOf, LimbSearch, lowOf } from './limbs.ts';

const module = await loadModule('analysis');
const words = (label, count) => new Uint32Array(bytesFrom(label, 4 * count).buffer);
const weight = (number) => number.toString(2).replaceAll('0', '').length;
const wide = (limb, known, carry) => BigInt(limb) * BigInt(known) + BigInt(carry);

it('splits a row into its words as BigInt does, also where a carry runs through', () => {
  const edges = [0, 1, 0xffff, 0x10001, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff, ...words('w', 6)];
  for (const row of edges.flatMap((a) => edges.flatMap((b) => edges.map((c) => [a, b, c]))))
    expect(2n ** 32n * BigInt(highOf(...row)) + BigInt(lowOf(...row))).toBe(wide(...row));
});

it.each([1, 3])('the kernel correlates byte %i as a naive twin does', (byte) => {
  const known = words('known', 37);
  const carries = words('carries', 37);
  const [low, high] = ['low', 'high'].map((label) => Float32Array.from(bytesFrom(label, 37)));
  const stem = 0xc0ffee % 2 ** (8 * byte);
  const found = new LimbCorrelation(module).scorerOf({ known, low, high })(carries, stem, byte);
  for (const guess of [0, 77, 255]) {
    const rows = Array.from(known, (factor, at) => wide(stem + guess * 2 ** (8 * byte), factor, carries[at]));
    expect(found[guess]).toBeCloseTo(
      pearson(
        rows.map((row) => weight(BigInt.asUintN(8 * byte + 8, row))),
        low,
      ),
      5,
    );
    expect(found[256 + guess]).toBeCloseTo(
      byte === 3
        ? pearson(
            rows.map((row) => weight(row >> 32n)),
            high,
          )
        : 0,
      5,
    );
  }
});

it('finds a number from the weights of its products', () => {
  const secret = words('secret', 3);
  const known = words('factors', 60);
  const partial = (limb, factor) =>
    Array.from(secret.subarray(0, limb + 1)).reduceRight((sum, each) => (sum << 32n) + BigInt(each), 0n) *
    BigInt(factor);
  const measured = (word) =>
    Array.from(secret, (_, limb) =>
      Float32Array.from(known, (factor) =>
        weight(BigInt.asUintN(32, partial(limb, factor) >> BigInt(32 * (limb + word)))),
      ),
    );
  const search = new LimbSearch(module, { limbCount: 3, known, lows: measured(0), highs: measured(1) });
  expect(Array.from(secret, () => finish(search.extend())).at(-1).leaders[0].limbs).toEqual([...secret]);
});

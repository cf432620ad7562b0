/**
 * The pairing's C, built for the host.
 * @module-tag core
 */
import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { describe, expect, it } from 'vitest';
import { BN254, BN766, jacobi, SAMPLERS } from '../../../wasm/crypto/bn/curves.ts';
import { bytesFrom, mcl, read, someG1, someG2, textbook } from '../../testing/bn.ts';
import { openBn, splitPoint } from './firmware.ts';

const bn = await openBn();
const { p, q } = BN254;
const SEED = bytesFrom('seed');
const ZEROS = new Uint8Array(384);
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const element = (number) => numberToBytesLE(number, 32);

it('pairs as mcl does', () => {
  for (const [left, right] of upTo(20).map((label) => [someG1(label), someG2(label)]))
    expect(bn.pair(left.serialize(), right.serialize())).toEqual(mcl.pairing(left, right).serialize());
});

it('hashes messages of every length around a block as mcl does', () => {
  for (const message of [...upTo(70), 119, 120, 128, 1000].map((length) => bytesFrom(length, length)))
    expect(bn.hashToG2(message)).toEqual(mcl.hashAndMapToG2(message).serialize());
});

it('encodes as mcl does, bare and blinded', () => {
  for (const t of [1n, 2n, 7n, p - 1n, ...upTo(60).map((label) => bytesToNumberLE(bytesFrom(label)) % p)]) {
    const expected = read(mcl.Fp, element(t)).mapToG1().serialize();
    expect([bn.encode(element(t)), bn.encode(element(t), SEED)]).toEqual([expected, expected]);
  }
});

it('refuses to encode 0 and the roots of -3', () => {
  const root = pow(p - 3n, (p + 1n) / 4n, p);
  for (const t of [0n, root, p - root])
    expect([bn.encode(element(t)), bn.encode(element(t), SEED)]).toEqual([null, null]);
});

it('generates the keys that mcl would, and both parties get one key', () => {
  const x = bytesToNumberLE(bytesFrom('x')) % q;
  const generator = read(mcl.G1, Uint8Array.of(...element(p - 1n + 2n ** 255n)));
  const secret = mcl.mul(generator, read(mcl.Fr, element(x)));
  const publicKey = bn.generate(element(x), SEED);
  expect(bn.add(...bn.shares())).toEqual(secret.serialize());
  expect(bn.publish(secret.serialize())).toEqual(publicKey);

  const { ciphertext, key } = bn.encapsulate(publicKey, SEED);
  expect(key).toEqual(mcl.pairing(secret, read(mcl.G2, ciphertext)).serialize());
  for (const variant of ['beg', 'plus']) expect(bn.decapsulate(variant, ciphertext, SEED)).toEqual(key);
});

describe('refuses', () => {
  const point = someG1('a').serialize();
  const ciphertext = someG2('b').serialize();

  it.each([
    ['infinity', 0n],
    ['an x without a point', 1n],
    ['an x of p or more', p + (p - 1n)],
  ])('as a point of G1: %s', (_, x) => {
    expect([bn.pair(element(x), ciphertext), bn.install(element(x), SEED)]).toEqual([null, false]);
  });

  it('as a ciphertext: infinity, and points off the twist or on it but outside G2', () => {
    const { isSquare } = textbook(BN254);
    const isOnTwist = upTo(12)
      .map(BigInt)
      .map((x) => {
        const bytes = Uint8Array.of(...element(x), ...element(0n));
        bn.install(point, SEED);
        const shares = bn.shares();
        for (const variant of ['plain', 'beg', 'plus'])
          expect(bn.decapsulate(variant, bytes, SEED)).toEqual(ZEROS);
        expect(bn.shares()).toEqual(shares);
        return isSquare((x ** 3n + 1n) ** 2n + 1n);
      });
    expect(new Set(isOnTwist).size).toBe(2);
    const unreduced = Uint8Array.of(
      ...element(bytesToNumberLE(ciphertext.subarray(0, 32)) + p),
      ...ciphertext.subarray(32),
    );
    expect(bn.pair(point, unreduced)).toBeNull();
  });

  it('as a public key: 0, 1, and what is not in GT', () => {
    const valid = bn.publish(point);
    const minus = upTo(12).flatMap((k) => [
      ...element(p - bytesToNumberLE(valid.subarray(32 * k, 32 * k + 32))),
    ]);
    for (const bytes of [ZEROS, ZEROS.with(0, 1), valid.with(5, valid[5] ^ 1), Uint8Array.from(minus)])
      expect(bn.encapsulate(bytes, SEED)).toBeNull();
  });

  it('a tag with any byte changed', () => {
    bn.install(point, SEED);
    const tag = bn.tag('shared', SEED, SEED);
    const tags = [tag, tag.with(0, tag[0] ^ 1), tag.with(383, tag[383] ^ 1)];
    expect(tags.map((each) => bn.verify(SEED, each, SEED))).toEqual([true, false, false]);
  });
});

describe.each(SAMPLERS)('%s', (sampler) => {
  it.each(['false', 'true'])('draws points that mcl takes, with blinding %s', (blindSampler) => {
    bn.configure({ sampler, blindSampler });
    const points = upTo(30).map((label) => read(mcl.G1, bn.drawPoint(bytesFrom(label))));
    expect(points.every((point) => point.isValid() && !point.isZero())).toBe(true);
  });

  // Of uniform points, half have a point at x - 1. Four standard errors are 0.06.
  it(`is ${sampler === 'try-increment' ? '' : 'not '}biased towards points that follow a gap`, () => {
    bn.configure({ sampler });
    const { isSquare } = textbook(BN254);
    const points = upTo(1000).map((label) => splitPoint(bn.drawPoint(bytesFrom(label))));
    const share = (holds) => points.filter(holds).length / points.length;
    const expected = sampler === 'try-increment' ? 0.25 : 0.5;
    expect(Math.abs(share(({ x }) => isSquare((x - 1n) ** 3n + 2n)) - expected)).toBeLessThan(0.06);
    for (const holds of [({ x }) => x < p / 2n, ({ x }) => x & 1n, ({ sign }) => sign > 0n])
      expect(Math.abs(share(holds) - 0.5)).toBeLessThan(0.06);
  });
});

it('the Jacobi symbol in BigInt is Euler’s criterion', () => {
  const numbers = [0n, 1n, 2n, p - 1n, ...upTo(50).map((label) => bytesToNumberLE(bytesFrom(label)) % p)];
  expect(numbers.map((a) => jacobi(a, p).isSquare)).toEqual(numbers.map(textbook(BN254).isSquare));
});

it('the textbook in BigInt is mcl', () => {
  const left = someG1(1);
  const right = someG2(2);
  expect(textbook(BN254).pair(left.serialize(), right.serialize())).toEqual(
    mcl.pairing(left, right).serialize(),
  );
});

describe('at 192 bits', async () => {
  const large = await openBn(BN766);
  const hashed = large.hashToG2(SEED);

  it('the pairing is the textbook’s', () => {
    const point = large.drawPoint(SEED);
    expect(large.pair(point, hashed)).toEqual(textbook(BN766).pair(point, hashed));
  });

  it('it is bilinear: e([x]G1, [r]G2) is e(G1, G2)^xr', () => {
    const x = bytesToNumberLE(bytesFrom('x', 96)) % BN766.q;
    const { ciphertext, key } = large.encapsulate(
      large.generate(numberToBytesLE(x, 96), SEED),
      bytesFrom('r'),
    );
    expect(large.pair(large.multiplyGenerator(x).point, ciphertext)).toEqual(key);
  });

  it.each(SAMPLERS)('shares that %s refreshes give the whole key’s tag', (sampler) => {
    const key = large.multiplyGenerator(12345n).point;
    large.configure({ sampler, blindSampler: 'true', randomizeLoop: 'true', blindPoint: 'true' });
    large.install(key, SEED);
    for (const seed of [SEED, bytesFrom(2)])
      expect(large.tag('shared', SEED, seed)).toEqual(large.pair(key, hashed));
  });
});

import { x25519 } from '@noble/curves/ed25519.js';
import { p256 } from '@noble/curves/nist.js';
import { describe, expect, it } from 'vitest';
import { isOn, multiply } from '../../../curves/affine.ts';
import { toKey } from '../../../curves/secret.ts';
import { X25519_FIRMWARE } from '../../../x25519/curve.ts';
import { P256, P256_FIRMWARE } from '../../curve.ts';
import { attack } from './attack.ts';
import { findInvalidPoint } from './invalid-points.ts';
import { join, logarithm, sizeOf, WEAK_CURVES } from './weak-curves.ts';

const SCALAR = 2n ** 254n + 8n * 3n ** 150n;

it.each([
  ['P-256', P256_FIRMWARE, (key) => p256.getPublicKey(key, false).slice(1)],
  ['Curve25519', X25519_FIRMWARE, x25519.getPublicKey],
])('the attacker’s arithmetic on %s equals noble’s', (_name, { curve, base, format, encode }, publicKey) => {
  expect(encode(multiply(curve, base, SCALAR))).toEqual(publicKey(toKey(format, SCALAR)));
});

it('remainders modulo the small factors join into a whole scalar', () => {
  const residues = WEAK_CURVES.flatMap((curve) => {
    const { base } = findInvalidPoint('chosen', curve);
    const multiple = multiply(curve, base, SCALAR);
    return curve.factors.map((factor) => ({
      value: logarithm(curve, base, multiple, factor),
      modulus: sizeOf(factor),
    }));
  });
  const { value, modulus } = residues.reduce(join);
  expect([value, modulus.toString(2).length]).toEqual([SCALAR, 267]);
});

describe.each(attack.options.route.values)('a lure by the route "%s"', (route) => {
  it.each(WEAK_CURVES)('leads to a group of the order of the curve with b = $b', (weak) => {
    const { input, base, curve } = findInvalidPoint(route, weak);
    expect([isOn(P256, input), isOn(curve, base)]).toEqual([route !== 'chosen', true]);
    expect(multiply(curve, base, weak.order)).toBeNull();
  });
});

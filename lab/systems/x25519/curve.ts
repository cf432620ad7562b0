// Curve25519: its parameters, its scalars as bytes, and what an attacker knows of its firmware.
import type { Curve } from '../curves/affine.ts';
import { type CurveFirmware, type ScalarFormat, xOnly } from '../curves/curve.ts';

export const X25519_SCALARS: ScalarFormat = {
  title: 'X25519',
  size: 32,
  isLittleEndian: true,
  ones: 1n << 254n,
  zeros: (1n << 255n) | 7n,
  order: 2n ** 252n + 0x14def9dea2f79cd65812631a5cf5d3edn,
  publicKey: async (key) => (await import('@noble/curves/ed25519.js')).x25519.getPublicKey(key),
  multiply: async (key, input) =>
    (await import('@noble/curves/ed25519.js')).x25519.getSharedSecret(key, input),
};

const CURVE25519: Curve = { prime: 2n ** 255n - 19n, a2: 486662n, a: 1n, b: 0n };

export const X25519_FIRMWARE: CurveFirmware = {
  ...xOnly(X25519_SCALARS, CURVE25519),
  base: { x: 9n, y: 0x20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9n },
  scalar: 'ladder_scalar',
  loaded: () => 'ladder_start',
  swap: () => 'ladder_swap',
};

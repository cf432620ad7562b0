// Curve448: its parameters, its scalars as bytes, and what an attacker knows of its firmware.
import { CURVE_ORDER, P, TWIST_ORDER } from '../../../wasm/crypto/x448/x448.ts';
import type { Curve } from '../curves/affine.ts';
import { type CurveFirmware, type ScalarFormat, variantOf, xOnly } from '../curves/curve.ts';

export const X448_SCALARS: ScalarFormat = {
  title: 'X448',
  size: 56,
  isLittleEndian: true,
  ones: 1n << 447n,
  zeros: 3n,
  order: CURVE_ORDER / 4n,
  blindingOrders: [CURVE_ORDER, TWIST_ORDER],
  publicKey: async (key) => (await import('@noble/curves/ed448.js')).x448.getPublicKey(key),
  multiply: async (key, input) => (await import('@noble/curves/ed448.js')).x448.getSharedSecret(key, input),
};

const CURVE448: Curve = { prime: P, a2: 156326n, a: 1n, b: 0n };

export const X448_FIRMWARE: CurveFirmware = {
  ...xOnly(X448_SCALARS, CURVE448),
  base: {
    x: 5n,
    y: 0x82dca2ed6a0a4e0993675491a7cd90313451a2cb0aaaba2f9f08a23c720c091247fd81dcb9bcf2deeced3b4eaf9885089028ddc2ba84a4e5n,
  },
  scalar: 'working_scalar',
  loaded: (target) => `${variantOf(target)}_loop`,
  bare: { scalar: 'working_scalar', loaded: () => 'load_point' },
  swap: ({ maskedSwap }) => (maskedSwap === 'true' ? 'masked_swap' : 'leaky_swap'),
};

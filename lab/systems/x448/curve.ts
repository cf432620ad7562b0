import { CURVE_ORDER, TWIST_ORDER } from '../../../wasm/crypto/x448/x448.ts';
import type { Curve } from '../curves/affine.ts';
import { type CurveFirmware, type ScalarFormat, variantOf, xOnly } from '../curves/curve.ts';

export const X448_SCALARS: ScalarFormat = {
  title: 'X448',
  size: 56,
  isLittleEndian: true,
  ones: 1n << 447n,
  zeros: 3n,
  order: 2n ** 446n - 0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0dn,
  blindingOrders: [CURVE_ORDER, TWIST_ORDER],
  publicKey: async (key) => (await import('@noble/curves/ed448.js')).x448.getPublicKey(key),
  multiply: async (key, input) => (await import('@noble/curves/ed448.js')).x448.getSharedSecret(key, input),
};

const CURVE448: Curve = { prime: 2n ** 448n - 2n ** 224n - 1n, a2: 156326n, a: 1n, b: 0n };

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

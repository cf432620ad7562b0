// P-256: its parameters, its scalars and points as bytes, and what an attacker knows of its firmware.
import { mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, concatBytes, numberToBytesBE } from '@noble/curves/utils.js';
import { type Affine, cubic, type Curve } from '../curves/affine.ts';
import { type CurveFirmware, type ScalarFormat, variantOf } from '../curves/curve.ts';

export const P256_SCALARS: ScalarFormat = {
  title: 'P-256',
  size: 32,
  isLittleEndian: false,
  ones: 0n,
  zeros: 0n,
  order: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  publicKey: async (key) => (await import('@noble/curves/nist.js')).p256.getPublicKey(key, false).slice(1),
  multiply: async (key, input) =>
    (await import('@noble/curves/nist.js')).p256
      .getSharedSecret(key, Uint8Array.of(4, ...input), false)
      .slice(1),
};

export const P256: Curve = {
  prime: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
  a2: 0n,
  a: -3n,
  b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
};

export const readPoint = (bytes: Uint8Array): Affine => ({
  x: bytesToNumberBE(bytes.subarray(0, 32)),
  y: bytesToNumberBE(bytes.subarray(32)),
});

export const P256_FIRMWARE: CurveFirmware = {
  format: P256_SCALARS,
  curve: P256,
  base: {
    x: 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n,
    y: 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5n,
  },
  encode: ({ x, y }) => concatBytes(numberToBytesBE(x, 32), numberToBytesBE(y, 32)),
  decode: (output) => [readPoint(output)],
  scalar: 'working_scalar',
  loaded: (target) => `${variantOf(target)}_loop`,
  bare: { scalar: 'stored_key', loaded: () => 'load_scalar' },
};

/** The square root modulo p that is itself a square, if there is any. As p is 3 modulo 4, it is value^((p + 1) / 4). */
export function rootOf(value: bigint): bigint | undefined {
  const { prime } = P256;
  const root = pow(mod(value, prime), (prime + 1n) / 4n, prime);
  return mod(root * root - value, prime) === 0n ? root : undefined;
}

/** A point with this x, on any curve over P-256's field. */
export function pointAt(curve: Curve, x: bigint): Affine | undefined {
  const y = rootOf(cubic(curve, x));
  return y ? { x, y } : undefined;
}

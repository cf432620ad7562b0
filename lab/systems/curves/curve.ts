// What a fault attack knows of each curve's firmware: its points as bytes, and where its scalar lies.
import { Field } from '@noble/curves/abstract/modular.js';
import {
  bytesToNumberBE,
  bytesToNumberLE,
  concatBytes,
  numberToBytesBE,
  numberToBytesLE,
} from '@noble/curves/utils.js';
import type { Target } from '../../core/target.ts';
import { type Affine, cubic, type Curve } from './affine.ts';
import { isCurve, P256_SCALARS, type ScalarFormat, X25519_SCALARS, X448_SCALARS } from './scalars.ts';

export interface CurveFirmware {
  format: ScalarFormat;
  curve: Curve;
  base: Affine;
  encode(point: Affine): Uint8Array;
  /** The points that an output may stand for: two, where it has no y. */
  decode(output: Uint8Array): Affine[];
  /** The variable that the loop reads its bits from. */
  scalar: string;
  /** A function that begins once that is loaded, at a time that does not depend on the key. */
  loaded(target: Target): string;
  /** The same two for the key before it is blinded, where it may be. */
  bare?: Pick<CurveFirmware, 'scalar' | 'loaded'>;
}

export const P256: Curve = {
  prime: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
  a2: 0n,
  a: -3n,
  b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
};

const CURVE25519: Curve = { prime: 2n ** 255n - 19n, a2: 486662n, a: 1n, b: 0n };
const CURVE448: Curve = { prime: 2n ** 448n - 2n ** 224n - 1n, a2: 156326n, a: 1n, b: 0n };

/** As the C names it, such as `always_add`. */
export const variantOf = ({ label }: Target): string =>
  label?.device.split('/')[1]?.replaceAll('-', '_') ?? '';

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

/** For a curve whose points travel as an x alone. */
function xOnly(
  format: ScalarFormat,
  curve: Curve,
): Pick<CurveFirmware, 'format' | 'curve' | 'encode' | 'decode'> {
  return {
    format,
    curve,
    encode: ({ x }) => numberToBytesLE(x, format.size),
    decode(output) {
      const x = bytesToNumberLE(output);
      const y = Field(curve.prime).sqrt(cubic(curve, x));
      return [y, curve.prime - y].map((each) => ({ x, y: each }));
    },
  };
}

export const X25519_FIRMWARE: CurveFirmware = {
  ...xOnly(X25519_SCALARS, CURVE25519),
  base: { x: 9n, y: 0x20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9n },
  scalar: 'ladder_scalar',
  loaded: () => 'ladder_start',
};

export const X448_FIRMWARE: CurveFirmware = {
  ...xOnly(X448_SCALARS, CURVE448),
  base: {
    x: 5n,
    y: 0x82dca2ed6a0a4e0993675491a7cd90313451a2cb0aaaba2f9f08a23c720c091247fd81dcb9bcf2deeced3b4eaf9885089028ddc2ba84a4e5n,
  },
  scalar: 'working_scalar',
  loaded: (target) => `${variantOf(target)}_loop`,
  bare: { scalar: 'working_scalar', loaded: () => 'load_point' },
};

/** What the attacks that strike a bit of the scalar have in common. */
export const ON_THE_SCALAR = { fits: isCurve, firmwares: [P256_FIRMWARE, X25519_FIRMWARE, X448_FIRMWARE] };

export const STRIKE = {
  values: ['loop', 'key'],
  help: 'the scalar as the loop begins, or the key before it is blinded',
};

export const describeStruck = (strike?: string): string =>
  strike === 'key' ? 'the key, before any blind is added' : 'the loop’s copy of the scalar';

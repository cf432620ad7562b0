// What the attacks on a curve's secret scalar share: its bits, its bytes, and the check on the public key.
import { bytesToNumberBE, bytesToNumberLE, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import type { Device } from '../../core/device.ts';
import { UNKNOWN_BIT } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { keyCheckOf } from '../../techniques/known-calls.ts';

/** How a kind of device holds its scalar. */
export interface ScalarFormat {
  title: string;
  /** The bytes of a key. */
  size: number;
  isLittleEndian: boolean;
  /** The bits that clamping sets and clears in every key. */
  ones: bigint;
  zeros: bigint;
  /** The order of the base point. */
  order: bigint;
  publicKey(key: Uint8Array): Promise<Uint8Array>;
  /** What the device gives for an input. */
  multiply(key: Uint8Array, input: Uint8Array): Promise<Uint8Array>;
}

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

export const X448_SCALARS: ScalarFormat = {
  title: 'X448',
  size: 56,
  isLittleEndian: true,
  ones: 1n << 447n,
  zeros: 3n,
  order: 2n ** 446n - 0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0dn,
  publicKey: async (key) => (await import('@noble/curves/ed448.js')).x448.getPublicKey(key),
  multiply: async (key, input) => (await import('@noble/curves/ed448.js')).x448.getSharedSecret(key, input),
};

const FORMATS = new Map([
  ['p256', P256_SCALARS],
  ['x25519', X25519_SCALARS],
  ['x448', X448_SCALARS],
]);

export const isP256 = ({ kind }: Device): boolean => kind === 'p256';
export const isCurve = ({ kind }: Device): boolean => FORMATS.has(kind);

/** Refuses a target that is not one of the project's devices on one of these curves. */
export function formatOf(target: Target, attack: string, accepted = [...FORMATS.values()]): ScalarFormat {
  const format = FORMATS.get(target.label?.device.split('/')[0] ?? '');
  if (format && accepted.includes(format)) return format;
  const curves = accepted.map(({ title }) => title).join(' or ');
  throw new UserError(`${attack} needs a built-in device that multiplies on ${curves}.`);
}

export function toKey({ size, isLittleEndian }: ScalarFormat, scalar: bigint): Uint8Array {
  return (isLittleEndian ? numberToBytesLE : numberToBytesBE)(scalar, size);
}

export function fromKey({ isLittleEndian }: ScalarFormat, key: Uint8Array): bigint {
  return (isLittleEndian ? bytesToNumberLE : bytesToNumberBE)(key);
}

/** The lowest first. */
export function toBits(scalar: bigint, count: number): Int8Array {
  return Int8Array.from({ length: count }, (_, position) => Number((scalar >> BigInt(position)) & 1n));
}

/** An unknown bit counts as 0. */
export function fromBits(bits: Int8Array): bigint {
  return bits.reduceRight((scalar, bit) => 2n * scalar + (bit === 1 ? 1n : 0n), 0n);
}

export function countKnown(bits: Int8Array): number {
  return bits.filter((bit) => bit !== UNKNOWN_BIT).length;
}

/** All unknown, but for those that clamping fixes. */
export function startingBits({ size, ones, zeros }: ScalarFormat): Int8Array {
  const fixed = toBits(ones | zeros, 8 * size);
  return toBits(ones, 8 * size).map((bit, position) => (fixed[position] ? bit : UNKNOWN_BIT));
}

export const canConfirm = ({ publicKey, outputSize }: Target): boolean =>
  publicKey !== undefined || outputSize > 0;

/** A file may lack the public key. Its inputs and outputs then serve as well. */
async function isRight(target: Target, format: ScalarFormat, key: Uint8Array): Promise<boolean> {
  if (target.publicKey) return toHex(await format.publicKey(key)) === toHex(target.publicKey);
  // An input that is no point of the curve has no product.
  return keyCheckOf(target).confirms((input) => format.multiply(key, input).catch(() => null));
}

/** The key, if this scalar gives the target's public key. A blinded k + rn gives k. */
export async function confirmScalar(
  target: Target,
  format: ScalarFormat,
  scalar: bigint,
): Promise<Uint8Array | null> {
  const { ones, zeros, order, size } = format;
  const isClamped = zeros !== 0n;
  const reduced = isClamped ? (scalar & ~zeros) | ones : scalar % order;
  if (reduced <= 0n || reduced >> BigInt(8 * size) > 0n) return null;
  const key = toKey(format, reduced);
  return (await isRight(target, format, key)) ? key : null;
}

export const CONFIRMED =
  'The key is confirmed: multiplying a known point by it gives just what the device gave.';
export const NOT_CONFIRMED = 'These bits do not give the device’s public key.';

export function describeSpent(count: number, spent: 'traces' | 'calls', bits: Int8Array): string {
  return `The ${spent} ran out after ${formatCount(count)}, with ${countKnown(bits)} of the ${bits.length} bits known.`;
}

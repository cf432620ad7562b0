// A curve's secret: a scalar, whose parts are its bits, and which the public key confirms.
import {
  bytesToNumberBE,
  bytesToNumberLE,
  equalBytes,
  numberToBytesBE,
  numberToBytesLE,
} from '@noble/curves/utils.js';
import { formatCount } from '../../../common/format.ts';
import type { Cryptosystem } from '../../core/cryptosystem.ts';
import { type ScalarStep, UNKNOWN_BIT } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { type Method, NOTHING_FOUND } from '../../techniques/evidence.ts';
import { confirmOnCalls } from '../../techniques/known-calls.ts';
import { markBits } from '../../techniques/marks.ts';
import { type CurveDevice, isBlinded, type ScalarFormat } from './curve.ts';

export function toKey({ size, isLittleEndian }: ScalarFormat, scalar: bigint): Uint8Array {
  return (isLittleEndian ? numberToBytesLE : numberToBytesBE)(scalar, size);
}

export function fromKey({ isLittleEndian }: ScalarFormat, key: Uint8Array): bigint {
  return (isLittleEndian ? bytesToNumberLE : bytesToNumberBE)(key);
}

/** The scalar's bits, the lowest first. */
export function toBits(scalar: bigint, count: number): Int8Array {
  return Int8Array.from({ length: count }, (_, position) => Number((scalar >> BigInt(position)) & 1n));
}

/** The scalar with these bits. An unknown bit counts as 0. */
export function fromBits(bits: Int8Array): bigint {
  return bits.reduceRight((scalar, bit) => 2n * scalar + (bit === 1 ? 1n : 0n), 0n);
}

export function countKnown(bits: Int8Array): number {
  return bits.filter((bit) => bit !== UNKNOWN_BIT).length;
}

/** The bits that are known before any attack: those that clamping fixes. */
export function startingBits({ size, ones, zeros }: ScalarFormat): Int8Array {
  const fixed = toBits(ones | zeros, 8 * size);
  return toBits(ones, 8 * size).map((bit, position) => (fixed[position] ? bit : UNKNOWN_BIT));
}

/** The scalar that a device uses for this key. */
export const clampScalar = ({ ones, zeros }: ScalarFormat, scalar: bigint): bigint =>
  (scalar & ~zeros) | ones;

export const canConfirm = ({ publicKey, outputSize }: Target): boolean =>
  publicKey !== undefined || outputSize > 0;

/** A file may lack the public key. Its inputs and outputs then serve as well. */
async function isRight(target: Target, format: ScalarFormat, key: Uint8Array): Promise<boolean> {
  if (target.publicKey) return equalBytes(await format.publicKey(key), target.publicKey);
  // An input that is no point of the curve has no product.
  return confirmOnCalls(target, (input) => format.multiply(key, input).catch(() => null));
}

/** The key, if this scalar gives the target's public key. A blinded k + rn gives k. */
export async function confirmScalar(
  target: Target,
  format: ScalarFormat,
  scalar: bigint,
): Promise<Uint8Array | null> {
  const { zeros, order, size } = format;
  const isClamped = zeros !== 0n;
  const reduced = isClamped ? clampScalar(format, scalar) : scalar % order;
  if (reduced <= 0n || reduced >> BigInt(8 * size) > 0n) return null;
  const key = toKey(format, reduced);
  return (await isRight(target, format, key)) ? key : null;
}

export const CONFIRMED =
  'The key is confirmed: multiplying a known point by it gives just what the device gave.';
export const NOT_CONFIRMED = 'These bits do not give the device’s public key.';

export function describeSpent(calls: number, bits: Int8Array): string {
  return `The calls ran out after ${formatCount(calls)}, with ${countKnown(bits)} of the ${bits.length} bits known.`;
}

/** What every step of an attack on a scalar says about the attack itself, and the format of that scalar. */
export type ScalarMethod = Method & { format: ScalarFormat };

/** Unless `rest` says otherwise, the step is the attack's last, and has found nothing. A `key` there is a confirmed one. */
export function scalarStep(
  { format, ...method }: ScalarMethod,
  traces: number,
  explanation: string,
  rest: Partial<ScalarStep> = {},
): ScalarStep {
  const { key = null, bits = startingBits(format) } = rest;
  return {
    view: 'scalar',
    ...NOTHING_FOUND,
    ...method,
    traces,
    explanation,
    ...rest,
    confirmed: key !== null,
    bits: key ? toBits(fromKey(format, key), 8 * format.size) : bits.slice(),
  };
}

export const cryptosystem: Cryptosystem<ScalarStep> = {
  mark(key, { bits }, device) {
    const { format } = (device as CurveDevice).curve;
    return markBits(clampScalar(format, fromKey(format, key)), bits);
  },
};

export const NO_PUBLIC_KEY = 'There is no public key to check these bits against.';

/** A blinded scalar is the key plus a multiple of the order of the curve, or of its twist. */
export async function confirmWalk(
  target: Target,
  format: ScalarFormat,
  scalar: bigint,
): Promise<Uint8Array | null> {
  const { ones, blindingOrders = [] } = format;
  const orders = isBlinded(target) ? blindingOrders : [];
  const unblinded = orders.map((order) => ((scalar + order - ones) % order) + ones);
  for (const candidate of orders.length > 0 ? unblinded : [scalar]) {
    const key = await confirmScalar(target, format, candidate);
    if (key) return key;
  }
  return null;
}

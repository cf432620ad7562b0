// From the bits that a ladder walked to its key, and what attacks on ladders need to know of the device.
import type { Target } from '../../core/target.ts';
import { curveOf, type ScalarFormat, variantOf } from './curve.ts';
import { confirmScalar } from './secret.ts';

export const isAlwaysAdd = (target: Target): boolean => variantOf(target) === 'always_add';
export const isBlinded = ({ label }: Target): boolean => (label?.switches.blindBits ?? '0') !== '0';

export function swapFunction(target: Target): string {
  return curveOf(target).swap?.(target.label?.switches ?? {}) ?? '';
}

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

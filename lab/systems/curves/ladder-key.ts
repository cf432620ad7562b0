// From the bits that a ladder walked to the key, and the steps that say so.
import type { ScalarStep } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { curveOf, type ScalarFormat, variantOf } from './curve.ts';
import { confirmScalar, fromKey, toBits } from './secret.ts';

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

export type Finding = Pick<ScalarStep, 'traces' | 'bits' | 'evidence' | 'explanation'> & Partial<ScalarStep>;

/** Makes an attack's steps. One without `progress` is its last, and one with a key shows that key's bits. */
export function stepMaker(
  format: ScalarFormat,
  method: Pick<ScalarStep, 'spent' | 'guessed' | 'predicted'>,
): (finding: Finding) => ScalarStep {
  return (finding) => {
    const { key = null } = finding;
    const bits = key ? toBits(fromKey(format, key), 8 * format.size) : finding.bits.slice();

    return {
      view: 'scalar',
      message: null,
      findings: [],
      progress: 1,
      ...method,
      ...finding,
      key,
      confirmed: key !== null,
      bits,
    };
  };
}

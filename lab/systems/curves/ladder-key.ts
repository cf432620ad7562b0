// From the bits that a ladder walked to the key, and the steps that say so.
import { CURVE_ORDER, TWIST_ORDER } from '../../../wasm/crypto/x448/x448.ts';
import type { Device } from '../../core/device.ts';
import type { Evidence, ScalarStep } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { confirmScalar, fromKey, type ScalarFormat, toBits } from './scalars.ts';

export const isX448 = ({ kind }: Device): boolean => kind === 'x448';
export const isAlwaysAdd = (target: Target): boolean => target.label?.device === 'x448/always-add';
export const isBlinded = (target: Target): boolean => (target.label?.switches.blindBits ?? '0') !== '0';

export function swapFunction(target: Target): string {
  if (target.label?.device.startsWith('x25519')) return 'ladder_swap';
  return target.label?.switches.maskedSwap === 'true' ? 'masked_swap' : 'leaky_swap';
}

export const NO_PUBLIC_KEY = 'There is no public key to check these bits against.';

/** A blinded scalar is the key plus a multiple of the order of the curve, or of its twist. */
export async function confirmWalk(
  target: Target,
  format: ScalarFormat,
  scalar: bigint,
): Promise<Uint8Array | null> {
  const { ones } = format;
  const orders = isBlinded(target) ? [CURVE_ORDER, TWIST_ORDER] : [];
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

/** Each point is x, y and its class. */
export function plotted(points: [number, number, number][]): Pick<Evidence, 'x' | 'y' | 'classes'> {
  return {
    x: Float64Array.from(points, ([x]) => x),
    y: Float64Array.from(points, ([, y]) => y),
    classes: Uint8Array.from(points, ([, , kind]) => kind),
  };
}

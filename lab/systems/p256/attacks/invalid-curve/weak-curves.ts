// Three curves that differ from P-256 only in b, and discrete logarithms on them. Each order has many
// small factors, and together those make 267 bits.
import {
  add,
  type Affine,
  type Curve,
  divide,
  multiply,
  negate,
  type Point,
} from '../../../curves/affine.ts';
import { P256 } from '../../curve.ts';

const { prime } = P256;

/** A prime, and the power of it that divides a group's order. */
export type Factor = [prime: bigint, exponent: number];

export interface WeakCurve extends Curve {
  order: bigint;
  factors: Factor[];
}

const once = (...primes: bigint[]): Factor[] => primes.map((each) => [each, 1]);

export const WEAK_CURVES: WeakCurve[] = [
  { ...P256, b: 0n, order: prime + 1n, factors: [[2n, 96], ...once(7n, 274177n)] },
  // Singular at (-1, 0). Its other points form a group like that of the numbers modulo p.
  {
    ...P256,
    b: -2n,
    order: prime - 1n,
    factors: [[5n, 2], ...once(3n, 17n, 257n, 641n, 1531n, 65537n, 490463n, 6700417n)],
  },
  {
    ...P256,
    b: 1n,
    order: 0xffffffff00000000fffffffffffffffe82404f0f58f4228cc3ce15a83b95f747n,
    factors: once(71n, 823n, 1229n, 7489n, 30203n),
  },
];

export const sizeOf = ([base, exponent]: Factor): bigint => base ** BigInt(exponent);

/** Whether the point's order has all of the curve's small factors, so that none of them is lost. */
export function hasEveryFactor(curve: WeakCurve, point: Affine): boolean {
  const smooth = curve.factors.reduce((product, factor) => product * sizeOf(factor), 1n);
  const part = multiply(curve, point, curve.order / smooth);
  return curve.factors.every(([base]) => multiply(curve, part, smooth / base) !== null);
}

/** Shanks's baby steps and giant steps, in a group of this order. */
function smallLogarithm(curve: Curve, base: Point, multiple: Point, order: bigint): bigint | undefined {
  const stride = BigInt(Math.ceil(Math.sqrt(Number(order))));
  const name = (point: Point): string => (point ? `${point.x.toString(32)},${point.y & 1n}` : '');
  const babies = new Map<string, bigint>();
  let walker: Point = null;
  for (let step = 0n; step < stride; step++) {
    babies.set(name(walker), step);
    walker = add(curve, walker, base);
  }
  const giant = negate(curve, walker);
  let rest = multiple;
  for (let step = 0n; step < stride; step++) {
    const baby = babies.get(name(rest));
    if (baby !== undefined) return (step * stride + baby) % order;
    rest = add(curve, rest, giant);
  }
  return undefined;
}

/** In a group of order q^e: the low half of the digits first, and then the high half. */
function powerLogarithm(curve: Curve, base: Point, multiple: Point, [q, e]: Factor): bigint | undefined {
  if (e === 1) return smallLogarithm(curve, base, multiple, q);
  const lowDigits = e >> 1;
  const highDigits = e - (e >> 1);
  const lowSize = sizeOf([q, lowDigits]);
  const highSize = sizeOf([q, highDigits]);
  const times = (point: Point, scalar: bigint): Point => multiply(curve, point, scalar);
  const low = powerLogarithm(curve, times(base, highSize), times(multiple, highSize), [q, lowDigits]);
  if (low === undefined) return undefined;
  const rest = add(curve, multiple, negate(curve, times(base, low)));
  const high = powerLogarithm(curve, times(base, lowSize), rest, [q, highDigits]);
  return high === undefined ? undefined : low + lowSize * high;
}

/** Pohlig and Hellman: k modulo one factor of the order, where `multiple` is [k]`base`. */
export function logarithm(
  curve: WeakCurve,
  base: Point,
  multiple: Point,
  factor: Factor,
): bigint | undefined {
  const project = (point: Point): Point => multiply(curve, point, curve.order / sizeOf(factor));
  return powerLogarithm(curve, project(base), project(multiple), factor);
}

export interface Residue {
  value: bigint;
  modulus: bigint;
}

/** The Chinese remainder theorem. */
export function join(a: Residue, b: Residue): Residue {
  const steps = divide(b.value - a.value, a.modulus, b.modulus);
  return { value: a.value + a.modulus * steps, modulus: a.modulus * b.modulus };
}

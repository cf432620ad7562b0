// The group law of y² = x³ + a2·x² + a·x + b on plain numbers. It is the attacker's own arithmetic, and
// takes any such curve, also the singular ones that a library would refuse.
import { invert, mod } from '@noble/curves/abstract/modular.js';
import { itemAt } from '../../../common/arrays.ts';

export interface Curve {
  prime: bigint;
  a2: bigint;
  a: bigint;
  b: bigint;
}

export interface Affine {
  x: bigint;
  y: bigint;
}

/** Null is the point at infinity. */
export type Point = Affine | null;

export const cubic = ({ prime, a2, a, b }: Curve, x: bigint): bigint =>
  mod(((x + a2) * x + a) * x + b, prime);

export const isOn = (curve: Curve, { x, y }: Affine): boolean => (y * y) % curve.prime === cubic(curve, x);

export const negate = ({ prime }: Curve, point: Point): Point =>
  point && { x: point.x, y: mod(-point.y, prime) };

export const divide = (a: bigint, b: bigint, prime: bigint): bigint =>
  mod(a * invert(mod(b, prime), prime), prime);

export function add({ prime, a2, a }: Curve, p: Point, q: Point): Point {
  if (!p || !q) return p ?? q;
  if (p.x === q.x && (p.y + q.y) % prime === 0n) return null;
  const isTangent = p.x === q.x;
  const rise = isTangent ? (3n * p.x + 2n * a2) * p.x + a : q.y - p.y;
  const run = isTangent ? 2n * p.y : q.x - p.x;
  const slope = divide(rise, run, prime);
  const x = mod(slope * slope - a2 - p.x - q.x, prime);
  return { x, y: mod(slope * (p.x - x) - p.y, prime) };
}

export function multiply(curve: Curve, point: Point, scalar: bigint): Point {
  let sum: Point = null;
  for (const bit of scalar.toString(2)) sum = add(curve, add(curve, sum, sum), bit === '1' ? point : null);
  return sum;
}

/** [2^j]P for each j below `count`. */
export function doublings(curve: Curve, point: Point, count: number): Point[] {
  const points = [point];
  while (points.length < count) {
    const last = itemAt(points, points.length - 1);
    points.push(add(curve, last, last));
  }
  return points;
}

// Curves y² = x³ + ax + b modulo a prime that is small enough for arithmetic by hand.
import { upTo } from '../../common/arrays.ts';

export interface Curve {
  p: number;
  a: number;
  b: number;
}

export type Finite = [x: number, y: number];

/** Null is the point at infinity. */
export type Point = Finite | null;

/** The curve of the primer, and its point P. */
export const CURVE_23: Curve = { p: 23, a: -3, b: 3 };
export const BASE_23: Finite = [1, 1];

export const modulo = (value: number, p: number): number => ((value % p) + p) % p;

export function divide(top: number, bottom: number, p: number): number {
  const inverse = upTo(p).find((each) => modulo(each * bottom, p) === 1);
  if (inverse === undefined) throw new RangeError(`${bottom} has no inverse modulo ${p}.`);
  return modulo(top * inverse, p);
}

export function pointsOf({ p, a, b }: Curve): Finite[] {
  const pairs = upTo(p).flatMap((x) => upTo(p).map((y): Finite => [x, y]));
  return pairs.filter(([x, y]) => modulo(x ** 3 + a * x + b - y ** 2, p) === 0);
}

/** Of the line through both points, or of the tangent if they are one. A vertical line has none. */
export function slopeOf({ p, a }: Curve, [x1, y1]: Finite, [x2, y2]: Finite): number | undefined {
  if (x1 !== x2) return divide(y2 - y1, x2 - x1, p);
  return modulo(y1 + y2, p) === 0 ? undefined : divide(3 * x1 ** 2 + a, 2 * y1, p);
}

export function add(curve: Curve, first: Point, second: Point): Point {
  if (!first || !second) return first ?? second;
  const slope = slopeOf(curve, first, second);
  if (slope === undefined) return null;
  const x = modulo(slope ** 2 - first[0] - second[0], curve.p);
  return [x, modulo(slope * (first[0] - x) - first[1], curve.p)];
}

export function multiply(curve: Curve, scalar: number, point: Point): Point {
  return upTo(scalar).reduce<Point>((sum) => add(curve, sum, point), null);
}

export const spell = (point: Point): string => (point ? `(${point.join(', ')})` : 'infinity');

/** The multiples of P that the Montgomery ladder holds, at the start and after each bit. */
export function ladderOf(bits: number[]): [lesser: number, greater: number][] {
  let pair: [number, number] = [0, 1];
  const pairs = [pair];
  for (const bit of bits) {
    const [lesser, greater]: [number, number] = pair;
    pair = bit ? [lesser + greater, 2 * greater] : [2 * lesser, lesser + greater];
    pairs.push(pair);
  }
  return pairs;
}

// The Weil pairing on a curve of 49 points, each of whose seventh multiple is infinity.
import { add, type Curve, divide, type Finite, modulo, type Point, slopeOf } from './small-curve.ts';

export const CURVE_43: Curve = { p: 43, a: 0, b: 3 };
export const ORDER = 7;

/** Neither is a multiple of the other. */
export const G: Finite = [1, 2];
export const Q: Finite = [2, 21];

/** Miller's function of `point`, at another: the product of the lines that lead to its multiples, over the verticals. */
function miller(point: Finite, [x, y]: Finite): number {
  const { p } = CURVE_43;
  let product = 1;
  for (let multiple: Point = point; multiple;) {
    const slope = slopeOf(CURVE_43, multiple, point) ?? 0;
    multiple = add(CURVE_43, multiple, point);
    const line = multiple ? divide(y - point[1] - slope * (x - point[0]), x - multiple[0], p) : x - point[0];
    product = modulo(product * line, p);
  }
  return product;
}

/** Of a multiple of G and a multiple of Q. */
export function pair(first: Point, second: Point): number {
  if (!first || !second) return 1;
  return divide(-miller(first, second), miller(second, first), CURVE_43.p);
}

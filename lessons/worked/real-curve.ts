// The curve y² = x³ − 3x + b over the real numbers, where its points can be seen. P-256 has the same equation.
import { upTo } from '../../common/arrays.ts';

export type Point = [x: number, y: number];

/** The curve of the primer. */
export const B = 3;
export const P: Point = [1, 1];

/** The b of the one curve that the point lies on. */
export const bOf = ([x, y]: Point): number => y ** 2 - x ** 3 + 3 * x;

/** The point of the curve's upper half. */
export const pointAt = (x: number, b: number): Point => [x, Math.sqrt(Math.max(0, x ** 3 - 3 * x + b))];

/** Of the line through both points, or of the tangent if they are one. */
export function slopeOf([x1, y1]: Point, [x2, y2]: Point): number {
  return x1 === x2 ? (3 * x1 ** 2 - 3) / (2 * y1) : (y2 - y1) / (x2 - x1);
}

/** For points that are not each other's mirror image. No b is needed. */
export function add(first: Point, second: Point): Point {
  const slope = slopeOf(first, second);
  const x = slope ** 2 - first[0] - second[0];
  return [x, slope * (first[0] - x) - first[1]];
}

/** The whole curve up to `mostX`, as one line. It is in one piece for any b above 2. */
export function outlineOf(b: number, mostX: number): Point[] {
  const count = 150;
  const root = Math.sqrt(b ** 2 / 4 - 1);
  // Cardano's formula gives where it crosses the axis. The points are closest there, where it is steepest.
  const leastX = Math.cbrt(root - b / 2) + Math.cbrt(-root - b / 2);
  const upper = upTo(count + 1).map((index) => pointAt(leastX + (mostX - leastX) * (index / count) ** 2, b));
  return [...upper.toReversed().map(([x, y]): Point => [x, -y]), ...upper];
}

// Drawing a random point, on a curve that is small enough to follow by hand.
import { type Curve, modulo, pointsOf } from './small-curve.ts';

export const CURVE_17: Curve = { p: 17, a: 0, b: 2 };

export const rightSide = (x: number): number => modulo(x ** 3 + CURVE_17.b, CURVE_17.p);

export const hasPoint = (x: number): boolean => pointsOf(CURVE_17).some(([each]) => each === x);

/** Where try and increment ends. */
export const nextWithPoint = (x: number): number =>
  hasPoint(x) ? x : nextWithPoint(modulo(x + 1, CURVE_17.p));

export type Operation = 'halve' | 'swap' | 'subtract';

/** What the firmware's Jacobi symbol does, in order, to this number and the prime. */
export function jacobiOperations(number: number): Operation[] {
  const operations: Operation[] = [];
  let top = number;
  let bottom = CURVE_17.p;
  while (top !== 0) {
    for (; top % 2 === 0; top /= 2) operations.push('halve');
    if (top < bottom) {
      [top, bottom] = [bottom, top];
      operations.push('swap');
    }
    top -= bottom;
    operations.push('subtract');
  }
  return operations;
}

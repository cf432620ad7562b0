// Three ways to make a device that was built for P-256 compute on a weak curve.
import { mod } from '@noble/curves/abstract/modular.js';
import { type Affine, divide } from '../../../curves/affine.ts';
import { P256, pointAt, rootOf } from '../../curve.ts';
import { hasEveryFactor, type WeakCurve } from './weak-curves.ts';

const { prime } = P256;

/** An input, and the faults that make it a point of a weak curve. */
export interface InvalidPoint {
  input: Affine;
  /** The faults, without their time. */
  effects: string[];
  /** The curve that the device will compute on, and the point that it will multiply there. */
  curve: WeakCurve;
  base: Affine;
  /** What was sent, as the start of a sentence. */
  description: string;
}

/** Simply a point of the weak curve. No doubling or addition reads b. */
function* chosenPoints(curve: WeakCurve): Generator<InvalidPoint> {
  for (let x = 3n; ; x++) {
    const base = pointAt(curve, x);
    if (base) yield { input: base, effects: [], curve, base, description: `The point with x = ${x}` };
  }
}

/** (x, y) on P-256 and (x + d, y) on the weak curve: 3d·x² + 3d²·x + d³ - 3d = b - b'. */
function* faultedPoints(curve: WeakCurve): Generator<InvalidPoint> {
  for (let bit = 0n; bit < 256n; bit++) {
    const d = 2n ** bit;
    const root = rootOf(9n * d ** 4n - 12n * d * (d ** 3n - 3n * d - P256.b + curve.b));
    for (const each of root === undefined ? [] : [root, -root]) {
      const input = pointAt(P256, divide(each - 3n * d * d, 6n * d, prime));
      if (!input || input.x & d) continue;
      yield {
        input,
        curve,
        base: { x: input.x + d, y: input.y },
        effects: [`flip:base_point/32:${bit}`],
        description: `A valid point, with bit ${bit} of its x flipped,`,
      };
    }
  }
}

/**
 * With -a changed from 3 to m = 3u⁴, the curve y² = x³ - mx + u⁶b' is the weak one in other coordinates.
 * It meets P-256 where (m - 3)x = u⁶b' - b, and so that point is the input.
 */
function* faultedParameters(weak: WeakCurve): Generator<InvalidPoint> {
  for (let bit = 0n; bit < 32n; bit++) {
    const m = 3n ^ (2n ** bit);
    const uu = rootOf(divide(m, 3n, prime));
    if (uu === undefined) continue;
    const curve = { ...weak, a: -m, b: mod(uu ** 3n * weak.b, prime) };
    const input = pointAt(P256, divide(curve.b - P256.b, m - 3n, prime));
    if (!input) continue;
    yield {
      input,
      curve,
      base: input,
      effects: [`flip:curve_minus_a:${bit}`],
      description: `A valid point, with bit ${bit} of the parameter a flipped,`,
    };
  }
}

const SEARCHES = { chosen: chosenPoints, point: faultedPoints, parameter: faultedParameters };

export type Route = keyof typeof SEARCHES;

export function findInvalidPoint(route: Route, weak: WeakCurve): InvalidPoint {
  for (const invalid of SEARCHES[route](weak))
    if (hasEveryFactor(invalid.curve, invalid.base)) return invalid;
  throw new Error(`No input leads to the curve with b = ${weak.b}.`);
}

// Follows X448's two loops on the host, limb for limb as an unprotected device runs them.
import { type Element, elementOf, type Point, toElement, X448 } from '../../../wasm/crypto/x448/x448.ts';
import { loadModule } from '../../platform/binaries.ts';

const A24 = 39081;

export async function loadField(): Promise<X448> {
  return new X448(await loadModule('x448/core'));
}

const affine = (input: Uint8Array): Point => ({ x: elementOf(input), z: toElement(1n) });
const INFINITY: Point = { x: toElement(1n), z: toElement(0n) };

/** The ladder's state after some bits of the scalar. */
export interface LadderWalk {
  /** The multiple of the input by those bits. */
  point: Point;
  /** `point` plus the input. A zero bit doubles `point`, and a one this. */
  neighbour: Point;
  next(bit: number): LadderWalk;
}

export function startLadder(field: X448, input: Uint8Array): LadderWalk {
  const base = affine(input);
  const at = (point: Point, neighbour: Point): LadderWalk => ({
    point,
    neighbour,
    next(bit) {
      const { doubled, added } = bit
        ? field.ladderStep(neighbour, point, base)
        : field.ladderStep(point, neighbour, base);
      return bit ? at(added, doubled) : at(doubled, added);
    },
  });
  return at(INFINITY, base);
}

/** The differential addition of always-add.c: p + q, from p - q. */
function add(field: X448, p: Point, q: Point, difference: Point): Point {
  const first = field.addSubtract(p.x, p.z);
  const second = field.addSubtract(q.x, q.z);
  const both = field.addSubtract(
    field.multiply(second.difference, first.sum),
    field.multiply(second.sum, first.difference),
  );
  return {
    x: field.multiply(field.square(both.sum), difference.z),
    z: field.multiply(field.square(both.difference), difference.x),
  };
}

/** (X + Z)^2 and (X - Z)^2, which begin a point's doubling. */
export function squaresOf(field: X448, { x, z }: Point): [Element, Element] {
  const { sum, difference } = field.addSubtract(x, z);
  return [field.square(sum), field.square(difference)];
}

function double(field: X448, point: Point): Point {
  const [aa, bb] = squaresOf(field, point);
  const e = field.subtract(aa, bb);
  return { x: field.multiply(aa, bb), z: field.multiply(e, field.addMultiple(aa, e, A24)) };
}

/** A loop as the power shows it: by the point that it doubles, which one bit has chosen. */
export interface Doublings {
  /** The point that is doubled if the next bit is 0, and if it is 1. */
  choices: [Point, Point];
  next(bit: number): Doublings;
}

/** The ladder doubles that point in the bit's own step. */
export function ladderDoublings(walk: LadderWalk): Doublings {
  return { choices: [walk.point, walk.neighbour], next: (bit) => ladderDoublings(walk.next(bit)) };
}

/** Double-and-always-add keeps 2Q or 2Q + P, and doubles it in the step after. */
export function alwaysAddDoublings(field: X448, input: Uint8Array): Doublings {
  const base = affine(input);
  function at(point: Point, neighbour: Point): Doublings {
    const doubled = double(field, point);
    const below = add(field, point, neighbour, base);
    const above = add(field, doubled, base, below);
    return { choices: [doubled, above], next: (bit) => (bit ? at(above, doubled) : at(doubled, below)) };
  }
  return at(INFINITY, base);
}

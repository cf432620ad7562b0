// The two Barreto-Naehrig curves, as whole numbers.

export interface Curve {
  /** Its name in builds.json. */
  build: string;
  u: bigint;
  p: bigint;
  /** The order of G1, G2 and GT. */
  q: bigint;
  limbCount: number;
  /** The bytes of an element of the field, and so of a point of G1. */
  size: number;
}

function curveOf(build: string, u: bigint, limbCount: number): Curve {
  const p = 36n * u ** 4n + 36n * u ** 3n + 24n * u ** 2n + 6n * u + 1n;
  return { build, u, p, q: p - 6n * u ** 2n, limbCount, size: 4 * limbCount };
}

export const BN254 = curveOf('bn254', -(2n ** 62n + 2n ** 55n + 1n), 8);
export const BN766 = curveOf('bn766', -(2n ** 190n + 0xabbb5n), 24);

/** By the switch `level`, which only the MAC has. */
export const curveAt = ({ level }: Record<string, string> = {}): Curve => (level === '192' ? BN766 : BN254);

/** As in samplers.h. */
export const SAMPLERS = ['random-x', 'try-increment', 'random-scalar', 'fouque-tibouchi'];

/** The bytes of a call's random numbers, as in random.h. */
export const SEED_BYTES = 32;

/** The Jacobi symbol of a modulo p as euclid.c finds it, with the number of times that it exchanges its operands. */
export function jacobi(a: bigint, p: bigint): { isSquare: boolean; swaps: number } {
  let top = a;
  let bottom = p;
  let isSquare = a !== 0n;
  let swaps = 0;
  while (top !== 0n) {
    for (; (top & 1n) === 0n; top >>= 1n) if ((bottom + 2n) & 4n) isSquare = !isSquare;
    if (top < bottom) {
      [top, bottom] = [bottom, top];
      if (top & bottom & 2n) isSquare = !isSquare;
      swaps++;
    }
    top -= bottom;
  }
  return { isSquare, swaps };
}

/** Whether G1 has a point with this x. */
export const hasPointAt = ({ p }: Curve, x: bigint): boolean => jacobi((x ** 3n + 2n) % p, p).isSquare;

// What the papers prove, and what is known to break. Advantages and numbers of queries are given as powers of 2.
import type { Curve } from '../../../../wasm/crypto/bn/curves.ts';
import { pointBits } from '../firmware.ts';

export interface Theorem {
  name: string;
  kind: 'mac' | 'kem';
  /** Its bound is 2^(slope λ) times a factor that the queries decide. */
  slope: number;
  factor: (queries: number) => number;
}

/** The strongest for each scheme comes first. Each factor is still to be divided by q. */
export const THEOREMS: Theorem[] = [
  // The paper leaves the MAC's advantage without leakage as an unknown. In a generic group it is about s^2 / q.
  { name: 'The MAC paper’s Theorem 3', kind: 'mac', slope: 4, factor: (queries) => 2 * queries },
  {
    name: 'The KEM paper’s Theorem 2',
    kind: 'kem',
    slope: 2,
    factor: (queries) => queries + Math.log2(9 * 2 ** queries + 3),
  },
  { name: 'Kiltz and Pietrzak’s bound', kind: 'kem', slope: 2, factor: (queries) => 3 * queries + 1 },
];

export const theoremsOn = (kind: string): Theorem[] => THEOREMS.filter((theorem) => theorem.kind === kind);

export function advantage({ slope, factor }: Theorem, { q }: Curve, lambda: number, queries: number): number {
  return slope * lambda + factor(queries) - Math.log2(Number(q));
}

/** The greatest λ for which the bound is below 1, and so says anything. It may be negative. */
export function lastProved(theorem: Theorem, curve: Curve, queries: number): number {
  return Math.ceil(-advantage(theorem, curve, 0, queries) / theorem.slope) - 1;
}

/**
 * The least λ at which an attack is known. A share is computed on in two calls, which leak 2λ of its bits, and the
 * rest of both shares meet in the middle, with a pairing for each guess.
 */
export function firstBroken(curve: Curve, queries: number): number {
  return Math.ceil((pointBits(curve) - queries) / 2);
}

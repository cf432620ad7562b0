// What the attacks share that read a P-256 scalar from its leading 1 downwards.
import { upTo } from '../../../common/arrays.ts';
import type { Pace } from '../../core/pace.ts';
import { type ScalarStep, UNKNOWN_BIT } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { confirmScalar, startingBits } from '../curves/secret.ts';
import { P256_SCALARS } from './curve.ts';

/** Yields the steps on the way, and returns the last. */
export type Steps = AsyncGenerator<ScalarStep, ScalarStep>;

/** Gives an attack's `run`, which yields the returned step too. */
export function withLastStep<Context>(
  steps: (context: Context) => Steps,
): (context: Context) => AsyncGenerator<ScalarStep, void> {
  return async function* (context) {
    yield yield* steps(context);
  };
}

/** The scalar that has these bits after its leading 1. */
export const scalarOf = (read: number[]): bigint => BigInt(`0b1${read.join('')}`);

/** The bits of a key whose leading 1 is at `top`, and is followed by those that were read. The rest are unknown. */
export function placeBits(top: number, read: number[]): Int8Array {
  return startingBits(P256_SCALARS).map((_, position) =>
    position >= top ? Number(position === top) : (read[top - position - 1] ?? UNKNOWN_BIT),
  );
}

/** The key, if the bits that were read give it with up to `most` more bits after them. */
export async function completeKey(target: Target, read: number[], most: number): Promise<Uint8Array | null> {
  for (let count = 0n; count <= most; count++) {
    for (let tail = 0n; tail < 1n << count; tail++) {
      const key = await confirmScalar(target, P256_SCALARS, (scalarOf(read) << count) | tail);
      if (key) return key;
    }
  }
  return null;
}

/** The counts of bits or operations, below `total`, at which to show the work: the first few, and then one in 32. */
export function shownCounts(pace: Pace, total: number): number[] {
  if (pace !== 'watched') return [];
  return upTo(total)
    .slice(1)
    .filter((count) => count <= 4 || count === 8 || count % 32 === 16);
}

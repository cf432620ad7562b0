// The usual ways to mark an attack's step against the true parts of a secret.
import { type Marks, NO_MARKS } from '../core/cryptosystem.ts';
import { type GuessesStep, UNKNOWN_BIT } from '../core/steps.ts';
import { estimateRank } from '../statistics/rank.ts';

/** The average rank of a guess that is no better than the other 255. */
export const CHANCE_RANK = 128.5;

/** A true value that was not among the guesses, whose index is -1, comes after them all. */
function rankOf(scores: Float64Array, index: number): number {
  const own = scores[index] ?? -Infinity;
  return scores.reduce((rank, other) => rank + (Math.sign(other - own) + 1) / 2, 0.5);
}

/** Marks a step that scores every guess at each part. */
export function markGuesses(targets: Uint8Array, { values, parts }: GuessesStep): Marks {
  // A firmware's key is not known here unless it is a key:N argument of the size that was attacked.
  if (targets.length !== parts.length) return NO_MARKS;
  const truth = Array.from(targets, (value) => values.indexOf(value));
  const ranks = parts.map(({ scores }, index) => rankOf(scores, truth[index] as number));
  const isScored = parts.some(({ leaders }) => leaders.length > 0) && !truth.includes(-1);
  const logLikelihoods = parts.map((part) => part.logLikelihoods);
  return { targets, ranks, log2Rank: isScored ? estimateRank(logLikelihoods, truth) : null };
}

/** Marks a step that has one answer at most. A part that it has not found ranks as chance would have it. */
export function markFound(targets: Uint8Array, found: Uint8Array | null, chanceRank = CHANCE_RANK): Marks {
  const ranks = Array.from(targets, (value, place) => (found?.[place] === value ? 1 : chanceRank));
  return { targets, ranks, log2Rank: null };
}

/** Each bit is a part, the lowest first. A right one comes first, a wrong one second, and an unknown one between. */
export function markBits(scalar: bigint, bits: Int8Array): Marks {
  const targets = Uint8Array.from(bits, (_, position) => Number((scalar >> BigInt(position)) & 1n));
  const ranks = Array.from(bits, (bit, index) => {
    if (bit === UNKNOWN_BIT) return 1.5;
    return bit === targets[index] ? 1 : 2;
  });
  return { targets, ranks, log2Rank: null };
}

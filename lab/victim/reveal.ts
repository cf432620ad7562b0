// The truth, for the student to compare an attack with afterwards. No attack may import this.
import { Aes } from '../../wasm/crypto/aes/aes.ts';
import { type AnyStep, type GuessesStep, type ScalarStep, UNKNOWN_BIT } from '../core/steps.ts';
import { deviceOf, type Experiment } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import { estimateRank } from '../statistics/rank.ts';
import { Draws } from './draws.ts';

export interface Revealed {
  key: Uint8Array;
  /** The true value of each part: the key, or the round key that the attack is after. */
  targets: Uint8Array;
  /** Where each of those comes among its guesses: 1 is first. Ties share the middle of their places. */
  ranks: number[];
  /** Bounds on how many whole keys would be tried, best first, to reach the true one. */
  log2Rank: { low: number; high: number } | null;
}

/** Of traces from a file. */
export const UNKNOWN_TRUTH: Revealed = {
  key: new Uint8Array(),
  targets: new Uint8Array(),
  ranks: [],
  log2Rank: null,
};

export function trueKey(experiment: Experiment): Uint8Array {
  return new Draws(experiment).key;
}

/** The average rank of a guess that is no better than the other 255. */
export const CHANCE_RANK = 128.5;

/** The same among ten digits. */
const CHANCE_DIGIT_RANK = 5.5;

function rankOf(scores: Float64Array, index: number): number {
  const own = scores[index] ?? -Infinity;
  return scores.reduce((rank, other) => rank + (Math.sign(other - own) + 1) / 2, 0.5);
}

async function revealGuesses(key: Uint8Array, { target, values, parts }: GuessesStep): Promise<Revealed> {
  // A firmware's key is not known here unless it is a key:N argument of the size that was attacked.
  if (key.length !== parts.length) return { ...UNKNOWN_TRUTH, key };
  const targets = target === 'key' ? key : new Aes(await loadModule('aes/core')).lastRoundKey(key);
  const truth = Array.from(targets, (value) => values.indexOf(value));
  const ranks = parts.map(({ scores }, index) => rankOf(scores, truth[index] ?? 0));
  const isScored = parts.some(({ leaders }) => leaders.length > 0) && !truth.includes(-1);
  const log2Rank = isScored
    ? estimateRank(
        parts.map(({ logLikelihoods }) => logLikelihoods),
        truth,
      )
    : null;
  return { key, targets, ranks, log2Rank };
}

/** Each bit is a part. A right one comes first, a wrong one second, and one that is unknown between. */
function revealScalar(experiment: Experiment, key: Uint8Array, { bits }: ScalarStep): Revealed {
  const device = deviceOf(experiment);
  const used = device?.shapeKey?.(key.slice()) ?? key;
  const lowestFirst = device?.kind === 'p256' ? key.toReversed() : used;
  const targets = Uint8Array.from(bits, (_, bit) => ((lowestFirst[bit >> 3] ?? 0) >> (bit & 7)) & 1);
  const ranks = Array.from(bits, (bit, index) =>
    bit === UNKNOWN_BIT ? 1.5 : bit === targets[index] ? 1 : 2,
  );
  return { key, targets, ranks, log2Rank: null };
}

export async function reveal(experiment: Experiment, step: AnyStep): Promise<Revealed> {
  const key = trueKey(experiment);
  if (step.view === 'guesses') return revealGuesses(key, step);
  if (step.view === 'scalar') return revealScalar(experiment, key, step);
  if (step.view === 'glitch') return { key, targets: key, ranks: [], log2Rank: null };
  if (step.view === 'point') {
    const ranks = Array.from(key, (byte, place) => (step.key?.[place] === byte ? 1 : CHANCE_RANK));
    return { key, targets: key, ranks, log2Rank: null };
  }
  if (step.view === 'dfa') {
    const targets = new Aes(await loadModule('aes/core')).lastRoundKey(key);
    const ranks = Array.from(targets, (byte, place) => (step.roundKey?.[place] === byte ? 1 : CHANCE_RANK));
    return { key, targets, ranks, log2Rank: null };
  }
  const found = step.key ?? new TextEncoder().encode(step.known);
  const ranks = Array.from(key, (digit, index) => (found[index] === digit ? 1 : CHANCE_DIGIT_RANK));
  return { key, targets: key, ranks, log2Rank: null };
}

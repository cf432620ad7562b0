// What the lab knows of a cryptosystem's secret. Each system's secret.ts exports one of these, beside the code with
// which its attacks confirm an answer on public data, and use it.
import type { Device } from './device.ts';
import type { AttackStep } from './steps.ts';

/** How an attack has done on each part of the secret. */
export interface Marks {
  /** The true value of each part, such as the bytes of a round key or the bits of a scalar. */
  targets: Uint8Array;
  /** Where each of those comes among its guesses: 1 is first. Ties share the middle of their places. */
  ranks: number[];
  /** Bounds on how many whole keys would be tried, best first, to reach the true one. */
  log2Rank: { low: number; high: number } | null;
}

export interface Cryptosystem<Step extends AttackStep = AttackStep> {
  /** Splits the true key into the parts that the step is about. It runs after the step, and no attack can reach it. */
  mark(key: Uint8Array, step: Step, device: Device): Marks | Promise<Marks>;
}

/** Where the true key is not known, or is not what the step is about. */
export const NO_MARKS: Marks = { targets: new Uint8Array(), ranks: [], log2Rank: null };

// The steps of the fault attacks on a PIN check and on AES.
import type { AttackStep } from './attack.ts';

/** A garbled answer is neither of the two that the lock should give. */
export type LockReply = 'refused' | 'crashed' | 'garbled' | 'opened';

export interface GlitchRow {
  /** A wrong PIN, and the modelled cycles that the lock takes to refuse it. */
  typed: string;
  cycles: number;
  /** To a glitch at each cycle, as far as the search got. */
  replies: LockReply[];
}

/** One more wrong PIN has been glitched at every cycle. `traces` counts the glitched calls. */
export interface GlitchStep extends AttackStep {
  view: 'glitch';
  spent: 'tries';
  effect: string;
  /** The latest for each first digit. */
  rows: GlitchRow[];
  opening: { typed: string; fault: string; cycle: number } | null;
  /** Null while it goes on. */
  ending: 'opened' | 'searched' | 'spent' | null;
  progress: number;
}

/** The XOR of a clean and a faulted AES state, at one point of the cipher. */
export interface Difference {
  round: number;
  after: 'ShiftRows' | 'MixColumns' | 'output';
  bytes: Uint8Array;
}

/** What is known of the four bytes of the last round key that meet one column of the ninth round. */
export interface KeyColumn {
  /** Their places in the block. */
  places: number[];
  /** How many faulty outputs have changed all four, and how many of those the best candidates explain. */
  faults: number;
  explained: number;
  /** How many values share the lead. */
  candidates: number;
  /** The four bytes, once only one does. */
  bytes: number[] | null;
}

/** One more glitched encryption. `traces` counts them, useful or not. */
export interface DfaStep extends AttackStep {
  view: 'dfa';
  spent: 'glitches';
  round: number;
  fault: string;
  correct: Uint8Array;
  /** Null if the device crashed. */
  faulty: Uint8Array | null;
  /** Inside the victim once its key is known; until then, the same glitch on the attacker's own device. */
  spread: Difference[];
  columns: KeyColumn[];
  /** The last round key, once it is confirmed. */
  roundKey: Uint8Array | null;
  progress: number;
}

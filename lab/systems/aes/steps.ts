// The steps of the fault attack on AES.
import type { AttackStep } from '../../core/steps.ts';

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

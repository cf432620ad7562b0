// The steps of the attacks on a PIN check.
import type { AttackStep, Latest } from '../../core/steps.ts';

/** One digit's tries. `traces` counts all tries so far. */
export interface TimingStep extends AttackStep {
  view: 'timing';
  /** The digit that was tried, from 0. */
  position: number;
  /** The digits found so far, this one included. An unknown digit before them is a question mark. */
  known: string;
  tries: { input: string; cycles: number; accepted: boolean }[];
  /** Which of the tries stood out. That is also the digit. */
  outlier: number | null;
  latest: Latest;
}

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

// What a guessing attack is made of: a secret in parts, and a way to score the guesses at each.
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { GuessesStep, GuessPart } from '../../core/steps.ts';
import type { Batch } from '../../core/target.ts';
import type { Look, Rating, Threshold } from './standing.ts';

export interface Verdict {
  key: Uint8Array;
  /** Undefined if there is nothing to check it against. */
  isRight: boolean | undefined;
  /** A sentence on how the check went, or why there was none. */
  check: string;
  message: Uint8Array | null;
}

/** The secret that an attack is after, as `size` parts that are guessed one at a time. */
export interface SecretParts extends Pick<GuessesStep, 'target' | 'values' | 'guessed'> {
  size: number;
  unit: 'byte' | 'digit';
  /** The known bytes that meet it. */
  known: 'input' | 'output';
  /** `judge` needs no outputs from the traces, which may then be cut short. */
  sparesOutputs?: boolean;
  /** Sees each batch, for the inputs and outputs that it will judge a key on. */
  note?(batch: Batch): void;
  /** Turns a value for each part into a key, and checks it. */
  judge(candidate: Uint8Array): Verdict | Promise<Verdict>;
}

export interface Scores<Part = GuessPart> extends Pick<GuessesStep, 'noiseBand'> {
  parts: Part[];
  threshold: Threshold;
  /** Why there can be no key yet, where the scorer knows best. */
  obstacle?: string;
  /** Why no number of traces will give the key, where the scorer knows. */
  hopeless?: string;
  /** Why nothing may be emerging, where the scorer knows best. */
  causes?: string;
  /** Which of several predictions the scorer has gone by. This is said once some guess is above the noise. */
  choice?: string;
  /** Said of any key that is wrong. */
  caution?: string;
}

/** How an attack rates guesses. */
export interface Scorer extends Pick<GuessesStep, 'predicted'> {
  /** The title of the scores' axis, and the heading of their column in the findings. Both default to "correlation". */
  scoreName?: string;
  column?: string;
  /** Called before a stage's traces are added. */
  prepare?(stage: Range): Promise<void>;
  /** `labels` has the known byte of each part of each trace. The samples last only until it settles. */
  add(batch: Batch, labels: Uint8Array): void | Promise<void>;
  score(look: Look): Scores<Rating> | Promise<Scores<Rating>>;
  /** Where a prediction needs a second known byte: each label with that byte above it, as `predict` then gets them. */
  widen?(labels: Uint8Array): Uint16Array;
  predict(label: number, guess: number): number;
  /** What a part's leader was compared with in a trace, if that is not simply its best sample. */
  measure?(trace: Samples, part: number): number;
}

/** Scores that differ only by rounding. */
const TIE = 1e-9;

/** The indices of the highest scores, those with positive heights first. None if all are zero. */
export function leadersOf(scores: Float64Array, heights: Float64Array): number[] {
  if (scores.every((score) => score === 0)) return [];
  const best = Math.max(...scores);
  const leaders = [...scores.keys()].filter(
    (guess) => (scores[guess] as number) >= best - TIE * Math.abs(best),
  );
  return leaders.sort((a, b) => Math.sign(heights[b] as number) - Math.sign(heights[a] as number));
}

/** Where nothing varies there is no leader. Every score is then 0, and so guess 0 serves as well as any. */
export const firstLeader = (leaders: number[]): number => leaders[0] ?? 0;

// A challenge is kept as a lesson with one step. The seed of an attempt is never stored.
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import type { Challenge } from '../../lessons/challenges/challenge.ts';
import type { StepProgress } from '../storage/progress-format.ts';
import { loadAllProgress } from '../storage/progress.ts';
import { type ChangeStep, UNTRIED, useProgress } from '../storage/useProgress.ts';

const STEP = 'solve';
const beginning = (): { seed: number; current: string } => ({ seed: 0, current: STEP });

const lessonOf = ({ name }: Challenge): string => `challenge/${name}`;

export async function loadSolved(): Promise<Challenge[]> {
  const passed = (await loadAllProgress())
    .filter(({ steps }) => steps[STEP]?.passed)
    .map(({ lesson }) => lesson);
  return CHALLENGES.filter((challenge) => passed.includes(lessonOf(challenge)));
}

interface Recorded {
  /** Undefined until storage has answered. */
  record?: StepProgress;
  change: ChangeStep;
  /** If storage fails the challenge goes on, and this says why. */
  error?: unknown;
}

export function useRecord(challenge: Challenge): Recorded {
  const { progress, changeStep, error } = useProgress(lessonOf(challenge), beginning);
  return { record: progress && (progress.steps[STEP] ?? UNTRIED), change: changeStep(STEP), error };
}

import { useCallback } from 'react';
import { useKept } from '../ui/kept.ts';
import { freshSeed } from '../ui/seed.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import type { LessonProgress, StepProgress } from './progress-format.ts';
import { loadProgress, saveProgress } from './progress.ts';

export const START = 'start';
export const END = 'end';
export const UNTRIED: StepProgress = { hints: 0, attempts: 0, passed: false };

export type ChangeStep = (change: (step: StepProgress) => Partial<StepProgress>) => void;

interface Progress {
  /** Undefined until storage has answered. */
  progress?: LessonProgress;
  change: (change: (progress: LessonProgress) => LessonProgress) => void;
  changeStep: (id: string) => ChangeStep;
  /** If storage fails the lesson goes on, and this says why. */
  error?: unknown;
}

const beginLesson = (): Pick<LessonProgress, 'seed' | 'current'> => ({ seed: freshSeed(), current: START });

/** A lesson's progress, saved at each change. Work that ends after its page was left may still change it. */
export function useProgress(lesson: string, begin = beginLesson): Progress {
  const [progress, setProgress] = useKept<LessonProgress | undefined>(`progress in ${lesson}`, undefined);
  const [error, setError] = useKept<unknown>(`error of progress in ${lesson}`, undefined);

  // Another tab or a backup may have changed it since the last visit.
  const { value: isLoaded } = useLoaded(
    useCallback(async () => {
      const fresh = { lesson, ...begin(), steps: {} };
      try {
        setProgress((await loadProgress(lesson)) ?? fresh);
        setError(undefined);
      } catch (failure) {
        setProgress((kept) => kept ?? fresh);
        setError(failure);
      }
      return true;
    }, [lesson, begin, setProgress, setError]),
  );

  const change = useCallback<Progress['change']>(
    (changed) =>
      setProgress((before) => {
        const after = before && changed(before);
        if (after) saveProgress(after).catch(setError);
        return after;
      }),
    [setProgress, setError],
  );

  const changeStep: Progress['changeStep'] = (id) => (changed) =>
    change((before) => {
      const step = before.steps[id] ?? UNTRIED;
      return { ...before, steps: { ...before.steps, [id]: { ...step, ...changed(step) } } };
    });

  return { progress: isLoaded ? progress : undefined, change, changeStep, error };
}

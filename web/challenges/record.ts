// A challenge is kept as a lesson with one step. The seed of an attempt is never stored.
import { useCallback, useEffect, useRef, useState } from 'react';
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import type { Challenge, Plan } from '../../lessons/challenges/challenge.ts';
import { loadAllProgress, loadProgress, saveProgress, type StepProgress } from '../storage/progress.ts';

const STEP = 'solve';
const UNTRIED: StepProgress = { hints: 0, attempts: 0, passed: false };

const lessonOf = ({ name }: Challenge): string => `challenge/${name}`;

export async function loadSolved(): Promise<Challenge[]> {
  const passed = (await loadAllProgress())
    .filter(({ steps }) => steps[STEP]?.passed)
    .map(({ lesson }) => lesson);
  return CHALLENGES.filter((challenge) => passed.includes(lessonOf(challenge)));
}

interface Recorded {
  record: StepProgress;
  /** If storage fails the challenge goes on, and this says why. */
  error?: unknown;
  countAttempt: () => void;
  pass: (plan: Plan) => void;
}

export function useRecord(challenge: Challenge): Recorded {
  const [record, setRecord] = useState(UNTRIED);
  const [error, setError] = useState<unknown>();
  const latest = useRef(Promise.resolve(UNTRIED));

  useEffect(() => {
    latest.current = loadProgress(lessonOf(challenge))
      .catch(setError)
      .then((saved) => saved?.steps[STEP] ?? UNTRIED);
    void latest.current.then(setRecord);
  }, [challenge]);

  const change = useCallback(
    (changed: (before: StepProgress) => StepProgress) => {
      latest.current = latest.current.then(async (before) => {
        const step = changed(before);
        const progress = { lesson: lessonOf(challenge), seed: 0, current: STEP, steps: { [STEP]: step } };
        return (await saveProgress(progress).catch(setError))?.steps[STEP] ?? step;
      });
      void latest.current.then(setRecord);
    },
    [challenge],
  );

  return {
    record,
    error,
    countAttempt: () => change((before) => ({ ...before, attempts: before.attempts + 1 })),
    pass: useCallback((answer) => change((before) => ({ ...before, passed: true, answer })), [change]),
  };
}

// A challenge is kept as a lesson. The seed of an attempt is never stored.
import type { Challenge } from '../../lessons/challenges/challenge.ts';
import type { LessonProgress, StepProgress } from '../storage/progress-format.ts';
import { loadAllProgress } from '../storage/progress.ts';
import { type ChangeStep, UNTRIED, useProgress } from '../storage/useProgress.ts';

type Named = Pick<Challenge, 'name'>;

const STEP = 'solve';
const DRAFT = 'draft';

/** Each best score of a defence is a step of its own, with its code. So no other tab, and no backup, can worsen it. */
const SCORE = 'cycles/';

const beginning = (): { seed: number; current: string } => ({ seed: 0, current: STEP });

const lessonOf = ({ name }: Named): string => `challenge/${name}`;

interface Best {
  cycles: number;
  source: string;
}

function bestIn({ steps }: LessonProgress): Best | undefined {
  const scores = Object.entries(steps).flatMap(([id, { answer }]) =>
    id.startsWith(SCORE) && typeof answer === 'string'
      ? { cycles: Number(id.slice(SCORE.length)), source: answer }
      : [],
  );
  return scores.sort((a, b) => a.cycles - b.cycles)[0];
}

/** Tells of each challenge whether it is solved, and of a defence in how few cycles. */
export async function loadStandings(): Promise<(challenge: Named) => { isSolved: boolean; best?: Best }> {
  const all = await loadAllProgress();
  return (challenge) => {
    const progress = all.find(({ lesson }) => lesson === lessonOf(challenge));
    return { isSolved: progress?.steps[STEP]?.passed ?? false, best: progress && bestIn(progress) };
  };
}

interface Recorded<Kept> {
  /** Undefined until storage has answered. */
  record?: Kept;
  /** If storage fails the challenge goes on, and this says why. */
  error?: unknown;
}

export function useRecord(challenge: Named): Recorded<StepProgress> & { change: ChangeStep } {
  const { progress, changeStep, error } = useProgress(lessonOf(challenge), beginning);
  return { record: progress && (progress.steps[STEP] ?? UNTRIED), change: changeStep(STEP), error };
}

interface DefenceRecorded extends Recorded<{ attempts: number; draft?: string; best?: Best }> {
  keepDraft: (source: string) => void;
  /** With `cycles`, the code has held. */
  keepVerdict: (source: string, cycles?: number) => void;
}

export function useDefenceRecord(challenge: Named): DefenceRecorded {
  const { progress, change, changeStep, error } = useProgress(lessonOf(challenge), beginning);

  const keepVerdict = (source: string, cycles?: number): void =>
    change((before) => {
      const { attempts, passed } = before.steps[STEP] ?? UNTRIED;
      const steps: LessonProgress['steps'] = {
        ...before.steps,
        [STEP]: { ...UNTRIED, attempts: attempts + 1, passed: passed || cycles !== undefined },
      };
      if (cycles !== undefined && cycles < (bestIn(before)?.cycles ?? Infinity))
        steps[`${SCORE}${cycles}`] = { ...UNTRIED, answer: source };
      return { ...before, steps };
    });

  const draft = progress?.steps[DRAFT]?.answer;
  return {
    record: progress && {
      attempts: progress.steps[STEP]?.attempts ?? 0,
      draft: typeof draft === 'string' ? draft : undefined,
      best: bestIn(progress),
    },
    keepDraft: (source) => changeStep(DRAFT)(() => ({ answer: source })),
    keepVerdict,
    error,
  };
}

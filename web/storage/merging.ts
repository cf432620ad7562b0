// How two copies of a lesson's progress become one: see docs/reference/formats.md.
import type { LessonProgress, StepProgress } from './progress-format.ts';

export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

const hasWork = (step: StepProgress): boolean => step.passed || step.answer !== undefined;

/** An answer is right for one seed, so each step with work names its own while it is merged. */
function stepsOf({ steps, seed }: LessonProgress): Map<string, StepProgress> {
  return new Map(
    Object.entries(steps).map(([id, step]) => [
      id,
      hasWork(step) ? { ...step, seed: step.seed ?? seed } : step,
    ]),
  );
}

/** Only a step whose seed is not its lesson's goes on naming it. */
function withSteps(progress: LessonProgress, steps: Map<string, StepProgress>): LessonProgress {
  const entries = [...steps].map(([id, { seed, ...step }]): [string, StepProgress] => [
    id,
    seed === undefined || seed === progress.seed ? step : { ...step, seed },
  ]);
  return { ...progress, steps: Object.fromEntries(entries) };
}

/** The winner's work, with counts that only rise. */
function over(winner: StepProgress, loser: StepProgress): StepProgress {
  const prediction = winner.prediction ?? loser.prediction;
  return {
    ...winner,
    ...(prediction !== undefined && { prediction }),
    hints: Math.max(winner.hints, loser.hints),
    attempts: Math.max(winner.attempts, loser.attempts),
  };
}

/** What a tab has changed since it had `before`, on top of what is stored. So a stale tab undoes nothing. */
export function mergeChanges(
  stored: LessonProgress,
  before: LessonProgress | undefined,
  after: LessonProgress,
  now: number,
): LessonProgress {
  const steps = stepsOf(stored);
  for (const [id, step] of stepsOf(after)) {
    if (isSame(before?.steps[id], after.steps[id])) continue;
    const old = steps.get(id);
    const isNewWork = !isSame(step.answer, old?.answer) || step.passed !== old?.passed;
    const changed = { ...step, changedAt: isNewWork ? now : old.changedAt };
    if (!old) steps.set(id, changed);
    else steps.set(id, old.passed && !step.passed ? over(old, changed) : over({ ...old, ...changed }, old));
  }
  return withSteps({ ...after, seed: stored.seed }, steps);
}

/** By the first of these in which they differ. */
function isAhead(one: StepProgress, other: StepProgress): boolean {
  const leads = [
    Number(one.passed) - Number(other.passed),
    Number(hasWork(one)) - Number(hasWork(other)),
    (one.changedAt ?? 0) - (other.changedAt ?? 0),
    one.attempts - other.attempts,
  ];
  return (leads.find((lead) => lead !== 0) ?? 0) > 0;
}

/** A time does not tell whether the newer answer grew out of the older, so that is kept until one has passed. */
function mergeSteps(here: StepProgress, restored: StepProgress): StepProgress {
  const winner = isAhead(here, restored) ? here : restored;
  const loser = winner === here ? restored : here;
  const isOutdated = winner.passed && (loser.changedAt ?? Infinity) < (winner.changedAt ?? 0);
  const answers = [...(winner.others ?? []), ...(isOutdated ? [] : [loser.answer, ...(loser.others ?? [])])];
  const others = answers.filter(
    (answer, at) =>
      answer !== undefined && ![winner.answer, ...answers.slice(0, at)].some((seen) => isSame(seen, answer)),
  );
  return { ...over(winner, loser), ...(others.length > 0 && { others }) };
}

/** Two copies whose common past is not known, as when one comes from a backup. */
export function mergeCopies(here: LessonProgress, restored: LessonProgress): LessonProgress {
  const steps = stepsOf(here);
  for (const [id, step] of stepsOf(restored)) {
    const own = steps.get(id);
    steps.set(id, own ? mergeSteps(own, step) : step);
  }
  return withSteps(Object.values(here.steps).some(hasWork) ? here : restored, steps);
}

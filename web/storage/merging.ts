// How two copies of a lesson's progress become one: see docs/reference/formats.md.
import type { LessonProgress, StepProgress, Written } from './progress-format.ts';

export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

const hasWork = (step: StepProgress): boolean =>
  step.passed || step.answer !== undefined || step.written !== undefined;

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

/** Adds to the earlier drafts whichever of these texts it does not hold yet. */
export function withEarlier(written: Written, texts: (string | undefined)[]): Written {
  const { earlier: known = [], ...rest } = written;
  const earlier = [...new Set([...texts, ...known])].filter(
    (text): text is string => text !== undefined && text.trim() !== '' && text !== written.draft,
  );
  return earlier.length > 0 ? { ...rest, earlier } : rest;
}

/** This tab's code is shown. A draft that another tab has stored meanwhile becomes an earlier one. */
function mergeTyping(
  stored: Written | undefined,
  before: Written | undefined,
  after: Written | undefined,
  now: number,
): Written | undefined {
  if (!after || isSame(before, after)) return stored ?? after;
  const passing = after.passing === before?.passing ? (stored?.passing ?? after.passing) : after.passing;
  const fromOtherTab = stored?.draft === before?.draft ? undefined : stored?.draft;
  return withEarlier({ ...after, passing, changedAt: now }, [...(stored?.earlier ?? []), fromOtherTab]);
}

/** The newer draft is shown, and no text of either is dropped. */
function mergeWritten(here: Written | undefined, restored: Written | undefined): Written | undefined {
  if (!here || !restored) return here ?? restored;
  const newer = (here.changedAt ?? 0) >= (restored.changedAt ?? 0) ? here : restored;
  const older = newer === here ? restored : here;
  const passing = newer.passing ?? older.passing;
  const known = [passing, ...(newer.earlier ?? [])];
  const texts = [...(older.earlier ?? []), older.passing, older.draft].filter(
    (text) => !known.includes(text),
  );
  return withEarlier({ ...newer, passing }, texts);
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
    const merged =
      old && (old.passed && !step.passed ? over(old, changed) : over({ ...old, ...changed }, old));
    const written = mergeTyping(old?.written, before?.steps[id]?.written, step.written, now);
    steps.set(id, { ...(merged ?? changed), ...(written && { written }) });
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
  // Where the winner's work is code, the loser may hold the answer from when the step was a question.
  const answer = winner.answer ?? loser.answer;
  const others = answers.filter(
    (other, at) =>
      other !== undefined && ![answer, ...answers.slice(0, at)].some((seen) => isSame(seen, other)),
  );
  const written = mergeWritten(here.written, restored.written);
  return {
    ...over(winner, loser),
    ...(answer !== undefined && { answer }),
    ...(others.length > 0 && { others }),
    ...(written && { written }),
  };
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

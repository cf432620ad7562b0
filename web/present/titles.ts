import { findAnalysis } from '../../lab/running/analyses.ts';
import { slideOf } from '../../lessons/teaching/playlist.ts';
import { listRuns, type StoredRun } from '../storage/runs.ts';
import { attempt } from '../ui/attempt.ts';

export const loadRuns = (): Promise<StoredRun[]> => listRuns();

function titleOf(item: string, runs: StoredRun[]): string {
  const slide = slideOf(item);
  if (slide.kind === 'step') return `Lesson ${slide.lesson.number}: ${slide.step.title}`;
  if (slide.kind === 'saved')
    return `Saved: ${runs.find(({ id }) => id === slide.id)?.title ?? 'a run that this browser lacks'}`;
  return `${findAnalysis(slide.setup.analysis).title}: ${slide.setup.devices.map(({ name }) => name).join(' beside ')}`;
}

/** What a playlist's item is called in a list. */
export function titleOfItem(item: string, runs: StoredRun[]): string {
  return attempt(() => titleOf(item, runs)).value ?? 'A slide that cannot be shown';
}

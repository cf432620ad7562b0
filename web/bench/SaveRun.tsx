import { type ReactNode, useState } from 'react';
import { countOf } from '../../common/format.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { encodeRun } from '../../lab/running/playback/saved-run.ts';
import { useBuilds, warnOfFirmware } from '../storage/builds.ts';
import { storeRun } from '../storage/runs.ts';
import { download } from '../ui/download.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { useComparisonState } from './useComparison.ts';

/** It follows from the run's file, so that a playlist finds the run on another machine too. */
export const idOfRun = (savedAt: number): string => Math.round(savedAt).toString(16);

export function titleOfRun({ analysis, state }: Comparison): string {
  return `${analysis.title}: ${state.sides.map(({ title }) => title).join(' beside ')}`;
}

/** With enough of its settings to tell it from another run of the same attack. */
export function labelOfRun(comparison: Comparison): string {
  const { model, noise, seed } = comparison.setup;
  const traces = comparison.state.sides[0]?.traceCount ?? 0;
  return `${titleOfRun(comparison)} (${model} model, noise ${noise}, ${countOf(traces, 'trace')}, seed ${seed})`;
}

/** Keeps a finished run for a lecture. If the browser cannot, the run is downloaded instead. */
export function SaveRun({ comparison }: { comparison: Comparison }): ReactNode {
  const { finished, taken, error } = useComparisonState(comparison);
  const builds = useBuilds(comparison.setup);
  const firmware = builds.map(({ name }) => name);
  const [outcome, setOutcome] = useState<{ of: Comparison; id?: string; error?: unknown }>();

  async function save(): Promise<string> {
    const savedAt = Date.now();
    const id = idOfRun(savedAt);
    const text = encodeRun(comparison, savedAt, builds);
    await storeRun({ id, title: labelOfRun(comparison), savedAt, text, firmware }).catch(
      (failure: unknown) => {
        download('leaklab-run.json', text);
        throw new Error(`${(failure as Error).message} The run was downloaded instead.`);
      },
    );
    return id;
  }
  const onClick = (): void =>
    void save().then(
      (id) => setOutcome({ of: comparison, id }),
      (failure: unknown) => setOutcome({ of: comparison, error: failure }),
    );

  if (!comparison.isRunnable) return null;
  const own = outcome?.of === comparison ? outcome : undefined;
  return (
    <>
      <Action enabled={finished && taken > 0 && !error} onClick={onClick}>
        Save the finished run
      </Action>
      <span className="muted" role="status">
        {own?.id && <a href={`#/present/v1/saved.${own.id}`}>Saved. Show it</a>}
      </span>
      {builds.length > 0 && <span className="muted">{warnOfFirmware('A saved run holds', firmware)}</span>}
      <Problem error={own?.error} />
    </>
  );
}

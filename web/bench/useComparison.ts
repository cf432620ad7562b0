import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { Setup } from '../../lab/experiment/setup.ts';
import { Comparison } from '../../lab/playback/comparison.ts';
import type { Playback, PlaybackState, Subject } from '../../lab/playback/playback.ts';
import { pool } from '../ui/pool.ts';

/** Long enough to see each step of a run. */
export const DWELL_MS = 110;

/** Runs a typed prediction in the sandbox. */
export async function tabulate(source: string, signal?: AbortSignal): Promise<Float64Array> {
  const [sandbox, { predictionHelpers }] = await Promise.all([
    import('../sandbox/sandbox.ts'),
    import('../../lab/attacks/shared/predictions.ts'),
  ]);
  return sandbox.tabulate(source, await predictionHelpers(), signal);
}

export function compare(setup: Setup): Comparison {
  return new Comparison(pool, setup, { tabulate });
}

/** A comparison for the set-up, or why there can be none. An equal set-up keeps the same one. */
export function useComparison(setup: Setup): { comparison?: Comparison; error?: unknown } {
  const json = JSON.stringify(setup);
  return useMemo(() => {
    try {
      return { comparison: compare(JSON.parse(json) as Setup) };
    } catch (error) {
      return { error };
    }
  }, [json]);
}

export function useComparisonState<Side extends Subject>(comparison: Playback<Side>): PlaybackState<Side> {
  return useSyncExternalStore(comparison.subscribe, () => comparison.state);
}

/** The comparison has workers for as long as the component is on the page. */
export function useOpened(comparison: Playback): void {
  useEffect(() => {
    comparison.open();
    return () => comparison.cancel();
  }, [comparison]);
}

import { useEffect, useSyncExternalStore } from 'react';
import type { Build } from '../../lab/core/build.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { Comparison } from '../../lab/running/playback/comparison.ts';
import type { Playback, PlaybackState, Side } from '../../lab/running/playback/playback.ts';
import type { Sandbox } from '../../lab/running/scripting/host.ts';
import { useBuilds } from '../storage/builds.ts';
import { isKept, useMade } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';

/** Long enough to see each step of a run. */
export const DWELL_MS = 110;

/** Runs a typed prediction in the sandbox. */
export async function tabulate(source: string, signal?: AbortSignal): Promise<Float64Array> {
  const [sandbox, { predictionHelpers }] = await Promise.all([
    import('../sandbox/sandbox.ts'),
    import('../../lab/systems/aes/predictions.ts'),
  ]);
  return sandbox.tabulate(source, await predictionHelpers(), signal);
}

export const TYPING_PAUSE_MS = 600;

/** Each key that is typed makes a new comparison. Only the one that lasts runs its code. */
async function pauseInTyping(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  signal.throwIfAborted();
}

export async function tabulateAfterTyping(source: string, signal: AbortSignal): Promise<Float64Array> {
  await pauseInTyping(signal);
  return tabulate(source, signal);
}

export async function openSandboxAfterTyping(signal: AbortSignal): Promise<Sandbox> {
  const [{ runInSandbox }] = await Promise.all([import('../sandbox/script.ts'), pauseInTyping(signal)]);
  return runInSandbox;
}

export const AFTER_TYPING = { tabulate: tabulateAfterTyping, openSandbox: openSandboxAfterTyping };

export function compare(setup: Setup, builds: Build[] = []): Comparison {
  return new Comparison(pool, setup, { ...AFTER_TYPING, builds });
}

/** The comparison kept under this name, or why there can be none. An equal set-up keeps the same one. */
export function useComparison(name: string, setup: Setup): { comparison?: Comparison; error?: unknown } {
  const builds = useBuilds(setup);
  const { value, error } = useMade(name, [JSON.stringify(setup), builds.length], () =>
    compare(setup, builds),
  );
  return { comparison: value, error };
}

export function useComparisonState<Shown extends Side>(comparison: Playback<Shown>): PlaybackState<Shown> {
  return useSyncExternalStore(comparison.subscribe, () => comparison.state);
}

/** The comparison has workers while the component is on the page. One that is kept also runs on to its end. */
export function useOpened(comparison: Playback): void {
  useEffect(() => {
    comparison.open();
    return () => {
      if (comparison.state.activity !== 'running' || !isKept(comparison)) comparison.cancel();
    };
  }, [comparison]);
}

// How a picture follows the student's own run.
import { createContext, use, useSyncExternalStore } from 'react';
import type { Setup } from '../../../lab/core/setup.ts';
import type { Frame } from '../../../lab/running/analyses.ts';
import type { Comparison } from '../../../lab/running/playback/comparison.ts';

/** The bench beside the text, where there is one. */
export const StepBench = createContext<Comparison | undefined>(undefined);

const NO_CHANGES = (): (() => void) => () => undefined;

/** The bench's set-up, with the student's seed and answer. A handout or a paper's page has none. */
export const useSetup = (): Setup | undefined => use(StepBench)?.setup;

/** What the bench shows of one device's run, step by step. Nothing, until the student runs it. */
export function useFrame(device = 0): Frame | undefined {
  const bench = use(StepBench);
  const frameShown = (): Frame | undefined => {
    const { sides = [], shown = 0 } = bench?.state ?? {};
    return sides[device]?.frames.slice(0, shown).at(-1);
  };
  return useSyncExternalStore(bench?.subscribe ?? NO_CHANGES, frameShown, frameShown);
}

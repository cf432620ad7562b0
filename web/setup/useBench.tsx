import type { ReactNode } from 'react';
import type { Setup } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { lackOf } from '../../lab/running/setups.ts';
import { Bench } from '../bench/Bench.tsx';
import { useComparison } from '../bench/useComparison.ts';
import type { FaultTaker } from '../bench/views/FaultsView.tsx';
import { hashesIn, useAllBuilds } from '../storage/builds.ts';
import { Problem } from '../ui/fields.tsx';
import { withFaults, withTry } from './changes.ts';
import { inWordsOfFields } from './Settings.tsx';

interface EditableBench {
  comparison?: Comparison;
  /** The bench, or why there is none. */
  view: ReactNode;
  /** For a change that is made in the settings. */
  changeSettings: (setup: Setup) => void;
}

/** The bench of a set-up that the user can change. `open` takes one try of a fault map to the scope. */
export function useBench(
  place: string,
  setup: Setup,
  change: (setup: Setup) => void,
  open: (setup: Setup) => void,
): EditableBench {
  // The scope has a place of its own, so that a fault map is still there after a look at one of its tries.
  const { comparison, error } = useComparison(
    `${place} ${setup.analysis === 'trace' ? 'scope' : 'run'}`,
    setup,
  );
  const builds = useAllBuilds();
  const lack = setup.devices.map((entry) => lackOf(entry, builds)).find(Boolean);

  function changeSettings(changed: Setup): void {
    if (changed.analysis !== setup.analysis) comparison?.cancel();
    change(changed);
  }

  const aiming = {
    faults: setup.faults ?? [],
    onChange: (faults: string[]) => change(withFaults(setup, faults)),
  };
  const taker: FaultTaker = {
    label: 'Open it in the debugger',
    onTake: (faults, side, nearMiss) =>
      open(withTry({ ...setup, input: nearMiss ?? setup.input }, side, faults)),
  };
  const view = (
    <>
      {lack ? <p className="notice">{lack}</p> : <Problem error={inWordsOfFields(error)} />}
      {comparison && (
        <Bench key={hashesIn(setup).join()} comparison={comparison} scope={{ aiming }} taker={taker} />
      )}
    </>
  );
  return { comparison, view, changeSettings };
}

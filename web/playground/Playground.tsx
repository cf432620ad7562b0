import type { ReactNode } from 'react';
import { DEFAULT_SETUP, type Setup } from '../../lab/core/setup.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { Bench } from '../bench/Bench.tsx';
import { DWELL_MS, useComparison } from '../bench/useComparison.ts';
import type { FaultTaker } from '../bench/views/FaultsView.tsx';
import { withFaults, withTry } from '../setup/changes.ts';
import { Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';
import { Notebook } from './Notebook.tsx';
import { OwnPrediction } from './OwnPrediction.tsx';
import { inWordsOfFields, Settings } from './Settings.tsx';
import { Share } from './Share.tsx';
import { addressOf, type SetupState, useSetup } from './useSetup.ts';
import '../ui/workbench.css';
import './playground.css';

/** As a new entry in the history, so that Back leads to what was there. */
function open(setup: Setup): void {
  location.hash = addressOf(setup);
  scrollTo(0, 0);
}

function Workbench({ setup, error: refusal, change, type }: SetupState & { setup: Setup }): ReactNode {
  // The scope has a place of its own, so that a fault map is still there after a look at one of its tries.
  const place = setup.analysis === 'trace' ? 'playground scope' : 'playground run';
  const { comparison, error } = useComparison(place, setup);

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
  return (
    <div className="workbench playground">
      <section className="card settings" aria-labelledby="playground">
        <h1 id="playground">Playground</h1>
        <Settings setup={setup} onChange={changeSettings} />
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        {findAnalysis(setup.analysis).takesPrediction && (
          <OwnPrediction
            source={setup.prediction}
            onChoose={(prediction) => change({ ...setup, prediction, options: {} })}
            onType={type}
            onRun={() => void comparison?.run(DWELL_MS)}
          />
        )}
        <Problem error={refusal ?? inWordsOfFields(error)} />
        {comparison && <Bench comparison={comparison} scope={{ aiming }} taker={taker} />}
        <Notebook comparison={comparison} onOpen={open} />
        {comparison && <Share comparison={comparison} />}
      </div>
    </div>
  );
}

export function Playground({ rest }: { rest: string }): ReactNode {
  useTitle('Playground');
  const state = useSetup(rest);
  if (state.setup) return <Workbench {...state} setup={state.setup} />;
  return (
    <div className="stack narrow">
      <h1>This link cannot be opened</h1>
      <Problem error={state.error} />
      <p>
        <a href={addressOf(DEFAULT_SETUP)}>Open the playground afresh</a>. Your notebook is as it was.
      </p>
    </div>
  );
}

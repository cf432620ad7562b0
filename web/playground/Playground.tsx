import type { ReactNode } from 'react';
import type { Setup } from '../../lab/core/setup.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { ownAttack } from '../../lab/running/scripting/analysis.ts';
import { scriptOf } from '../../lab/running/scripting/starters.ts';
import { OwnScript } from '../bench/OwnScript.tsx';
import { DWELL_MS } from '../bench/useComparison.ts';
import { Settings } from '../setup/Settings.tsx';
import { useBench } from '../setup/useBench.tsx';
import { playgroundAddress } from '../ui/address.ts';
import { Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';
import { DeviceFields } from './DeviceFields.tsx';
import { Brief } from './gallery/Brief.tsx';
import { Gallery } from './gallery/Gallery.tsx';
import { Notebook } from './Notebook.tsx';
import { OwnPrediction } from './OwnPrediction.tsx';
import { Share } from './Share.tsx';
import { type SetupState, useLastSetup, useSetup } from './useSetup.ts';
import '../ui/workbench.css';
import './playground.css';

const PLACE = 'the playground';

/** As a new entry in the history, so that Back leads to what was there. */
function open(setup: Setup): void {
  location.hash = playgroundAddress(setup);
  scrollTo(0, 0);
}

function Workbench({ setup, error: refusal, change, type }: SetupState & { setup: Setup }): ReactNode {
  const { comparison, view, changeSettings } = useBench(PLACE, setup, change, open);
  return (
    <div className="workbench playground">
      <section className="card settings" aria-labelledby="playground">
        <header className="row playground-head">
          <h1 id="playground">Playground</h1>
          <a href="#/playground">All experiments</a>
        </header>
        <DeviceFields setup={setup} onChange={changeSettings} />
        <Settings place={PLACE} setup={setup} onChange={changeSettings} hasCoreField />
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        <Brief setup={setup} comparison={comparison} />
        {findAnalysis(setup.analysis).takesPrediction && (
          <OwnPrediction
            source={setup.prediction}
            onChoose={(prediction) => change({ ...setup, prediction, options: {} })}
            onType={(prediction) => type({ prediction })}
            onRun={() => void comparison?.run(DWELL_MS)}
          />
        )}
        {setup.analysis === ownAttack.name && (
          <OwnScript
            source={scriptOf(setup)}
            starter={scriptOf({ ...setup, script: undefined })}
            playback={comparison}
            onType={(script) => type({ script })}
            onChoose={(script) => change({ ...setup, script })}
          />
        )}
        <Problem error={refusal} />
        {view}
        <Notebook hasBench comparison={comparison} onOpen={open} />
        {comparison && <Share comparison={comparison} />}
      </div>
    </div>
  );
}

function Linked({ link }: { link: string }): ReactNode {
  const state = useSetup(link);
  if (state.setup) return <Workbench {...state} setup={state.setup} />;
  return (
    <div className="stack narrow">
      <h1>This link cannot be opened</h1>
      <Problem error={state.error} />
      <p>
        <a href="#/playground">Choose an experiment instead</a>. Your notebook is as it was.
      </p>
    </div>
  );
}

export default function Playground({ rest }: { rest: string }): ReactNode {
  useTitle('Playground');
  const last = useLastSetup();
  if (rest !== '') return <Linked link={rest} />;
  return (
    <Gallery last={last}>
      <Notebook onOpen={open} />
    </Gallery>
  );
}

import type { ReactNode } from 'react';
import { isOwn } from '../../lab/core/setup.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { type Props, Settings } from '../setup/Settings.tsx';
import { SwitchFields } from '../setup/SwitchFields.tsx';
import { entryOf, withEntry } from './starts.ts';
import '../ui/workbench.css';

/** A file of the user's own has an original once they name a version of it as that. */
function Original({ setup, onChange }: Props): ReactNode {
  const entry = entryOf(setup);
  const [original] = setup.devices.slice(0, -1);
  if (original)
    return (
      <>
        <p className="wide muted">
          {original.code ? 'A version that you kept' : deviceOf(original).title} is the original. Your code
          must give its results, and is attacked beside it.
        </p>
        <button className="wide" onClick={() => onChange({ ...setup, devices: [entry] })}>
          {isOwn(entry) ? 'Compare with nothing' : 'Compare with the device as we built it'}
        </button>
      </>
    );
  return (
    <>
      <p className="wide muted">
        {isOwn(entry) ? 'There is none yet.' : 'It is the device as we built it.'} Keep a version that is
        right, to compare your later changes with that.
      </p>
      <button className="wide" onClick={() => onChange({ ...setup, devices: [entry, entry] })}>
        Keep this version as the original
      </button>
    </>
  );
}

export function MoreSettings({ setup, onChange }: Props): ReactNode {
  const entry = entryOf(setup);
  return (
    <section className="card settings workshop-settings" aria-labelledby="workshop-settings">
      <h2 id="workshop-settings">Settings</h2>
      <fieldset>
        <legend>The original</legend>
        <Original setup={setup} onChange={onChange} />
      </fieldset>
      {Object.keys(deviceOf(entry).switches).length > 0 && (
        <fieldset>
          <legend>The device</legend>
          <SwitchFields entry={entry} onChange={({ switches }) => onChange(withEntry(setup, { switches }))} />
        </fieldset>
      )}
      <Settings place="the workshop" setup={setup} onChange={onChange} isAnalysisChosen />
    </section>
  );
}

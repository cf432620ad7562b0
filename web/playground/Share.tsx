import { type ReactNode, useState } from 'react';
import { encodeSetup } from '../../lab/core/link.ts';
import { isFirmware } from '../../lab/core/setup.ts';
import { commandsFor, PREDICTION_FILE, predictionFile } from '../../lab/running/command-line.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { frameAt } from '../../lab/running/playback/playback.ts';
import { SaveRun } from '../bench/SaveRun.tsx';
import { tabulate, useComparisonState } from '../bench/useComparison.ts';
import { playgroundAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { download } from '../ui/download.ts';
import { Problem } from '../ui/fields.tsx';
import { Card } from '../ui/labelled.tsx';
import { SaveProgram } from './SaveProgram.tsx';

/** The set-up as a link, and as commands that give what the bench shows. */
export function Share({ comparison }: { comparison: Comparison }): ReactNode {
  const { sides, shown } = useComparisonState(comparison);
  const [error, setError] = useState<unknown>();
  const { setup } = comparison;
  const { prediction } = setup;
  const traces = sides.map((side) => {
    const frame = frameAt(side, shown);
    return frame && 'traces' in frame && frame.view !== 'timing' ? frame.traces : side.experiment.traces;
  });
  const texts = {
    'Link to this set-up': attempt(() => new URL(playgroundAddress(setup), location.href).href),
    ...(!comparison.isScripted && {
      'The same on the command line': attempt(() => commandsFor(setup, traces).join('\n')),
    }),
  };

  async function saveTable(source: string): Promise<void> {
    download(PREDICTION_FILE, new Blob([predictionFile(await tabulate(source))]));
  }

  return (
    <Card label="Share">
      {Object.entries(texts).map(([label, { value: text, error: refusal }]) =>
        text === undefined ? (
          <Problem key={label} error={refusal} />
        ) : (
          <Copyable key={label} {...{ label, text }} />
        ),
      )}
      {setup.devices.some(isFirmware) && (
        <p className="muted">
          The link holds your firmware’s name and SHA-256, its calls and its board, but neither the file nor
          its sources: whoever opens it needs the same file. Any given bytes, key or input that you typed are
          in the link too, and so in this browser’s history. Run the commands in the folder that has the file.
        </p>
      )}
      {texts['Link to this set-up'].value && (
        <div className="row">
          <a className="button" href={`#/present/v1/link.${encodeSetup(setup)}`}>
            Present this
          </a>
          <SaveRun comparison={comparison} />
        </div>
      )}
      {prediction !== null && (
        <p className="row muted">
          The command line runs no typed code. It reads your prediction as a table.
          <button onClick={() => void saveTable(prediction).catch(setError)}>Save {PREDICTION_FILE}</button>
        </p>
      )}
      {comparison.isScripted && <SaveProgram comparison={comparison} />}
      <Problem error={error} />
    </Card>
  );
}

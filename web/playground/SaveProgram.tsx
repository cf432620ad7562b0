import type { ReactNode } from 'react';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { download } from '../ui/download.ts';

const FILE = 'attack.mjs';

/** Saves the script, with what opens its bench in Node. */
export function SaveProgram({ comparison: { setup, state } }: { comparison: Comparison }): ReactNode {
  async function save(): Promise<void> {
    const { nodeProgramFor } = await import('../../lab/running/scripting/node-program.ts');
    const experiments = state.sides.map(({ experiment }) => experiment);
    download(FILE, new Blob([nodeProgramFor(setup, experiments)]));
  }
  // The library has no compiler, and would attack the device as it was before the edit.
  if (setup.devices.some(({ code }) => code)) return null;
  return (
    <p className="row muted">
      The same script runs in Node, with LeakLab’s library. No sandbox holds it there, so read a script from
      someone else before you run it.
      <button onClick={() => void save()}>Save {FILE}</button>
    </p>
  );
}

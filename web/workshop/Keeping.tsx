// The ways out of the workshop: a link, the playground, the notebook and files.
import { type ReactNode, useState } from 'react';
import { fileNameOf } from '../../lab/core/code.ts';
import { type Setup, withOriginal } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import type { Check, Trial } from '../../lab/running/workshop/types.ts';
import { entryOf } from '../playground/summary.ts';
import { add, useNotebook } from '../playground/useNotebook.ts';
import { playgroundAddress, workshopAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { download } from '../ui/download.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { Card } from '../ui/labelled.tsx';

interface Props {
  setup: Setup;
  /** The file that is open. */
  path: string;
  text: string;
  /** Only if it has ended, and is of this very set-up. */
  trial?: Trial;
}

export function Keeping({ setup, path, text, trial }: Props): ReactNode {
  const { entries, error } = useNotebook();
  const [pinned, setPinned] = useState<Check>();
  const links = attempt(() => ({
    here: new URL(workshopAddress(setup), location.href).href,
    playground: playgroundAddress(withOriginal(setup)),
  }));
  const name = fileNameOf(path);
  const elf = trial?.elf;
  const check = trial?.stage === 'done' ? trial.checks.at(-1) : undefined;

  function pin(done: Check): void {
    const sides = [done.original, done.edited].flatMap((outcome) => outcome?.side ?? []);
    add(
      entryOf(
        { setup: done.setup, analysis: analysisFor(done.setup), state: { sides, shown: Infinity } },
        entries,
      ),
    );
    setPinned(done);
  }

  return (
    <Card label="Share and keep">
      {links.value && <Copyable label="Link with this code" text={links.value.here} />}
      <Problem error={links.error} />
      <div className="row">
        {links.value && (
          <a className="button" href={links.value.playground}>
            Open in the playground
          </a>
        )}
        <Action once enabled={check !== undefined && check !== pinned} onClick={() => check && pin(check)}>
          Pin to the notebook
        </Action>
        <button onClick={() => download(name, text, 'text/plain')}>Save {name}</button>
        <Action
          enabled={elf !== undefined}
          onClick={() => elf && download(name.replace(/\.\w+$/, '.elf'), new Blob([elf.slice()]))}
        >
          Save the ELF
        </Action>
      </div>
      <p className="muted" role="status">
        {check !== undefined && check === pinned
          ? 'Pinned, with its code. The notebook is in the playground, under the bench.'
          : `The playground has the scope and the debugger.${check ? '' : ' To pin a run or to save the ELF, run the code as it is now.'}`}
      </p>
      <Problem error={error} />
    </Card>
  );
}

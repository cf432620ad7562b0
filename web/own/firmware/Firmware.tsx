import type { ReactNode } from 'react';
import type { FirmwareEntry, Setup } from '../../../lab/core/setup.ts';
import { withChoice } from '../../setup/changes.ts';
import { EXAMPLE } from '../../setup/firmware/entry.ts';
import { FirmwareFields } from '../../setup/firmware/FirmwareFields.tsx';
import { type EntryProps, useFiles } from '../../setup/firmware/useFiles.tsx';
import { Settings } from '../../setup/Settings.tsx';
import { useBench } from '../../setup/useBench.tsx';
import { playgroundAddress } from '../../ui/address.ts';
import { attempt } from '../../ui/attempt.ts';
import { DropArea, FileButton } from '../../ui/Drop.tsx';
import { useTitle } from '../../ui/route.ts';
import { entryOf, setupOf, useProject, withSetup } from './project.ts';
import { ReportCard } from './ReportCard.tsx';

const PLACE = 'your firmware';

function Workbench(props: EntryProps): ReactNode {
  const [project, setProject] = useProject();
  const setup = setupOf(project);
  const change = (changed: Setup): void => setProject((before) => withSetup(before, changed));
  const { comparison, view, changeSettings } = useBench(PLACE, setup, change, change);
  const link = attempt(() => playgroundAddress(setup)).value;
  return (
    <div className="workbench">
      <section className="card settings" aria-labelledby="firmware">
        <h1 id="firmware">Your firmware</h1>
        <FirmwareFields {...props} />
        <Settings place={PLACE} setup={setup} onChange={changeSettings} />
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        {view}
        {comparison && link && (
          <div className="row">
            <a className="button" href={link}>
              Open in the playground
            </a>
            <span className="muted">
              to put it beside one of ours, pin it or share it. There, all that you typed is in the address.
            </span>
          </div>
        )}
        <ReportCard />
      </div>
    </div>
  );
}

function Welcome(props: EntryProps): ReactNode {
  const [, setProject] = useProject();
  const { give, tryExample, status } = useFiles(props);
  function showExample(): void {
    setProject((before) => ({ ...before, shared: withChoice(before.shared, 'goal', EXAMPLE.goal) }));
    tryExample();
  }
  return (
    <DropArea className="card stack welcome" onFiles={give}>
      <h1>Test your own firmware</h1>
      <p>
        Drop a build for a Cortex-M0, M3 or M4 here: an ELF file, Intel HEX or a raw binary. If it was built
        with <code>-g</code>, drop its sources too, and each leak is traced to its line.
      </p>
      <div className="row">
        <FileButton className="primary" onFiles={give}>
          Choose files
        </FileButton>
        <button onClick={showExample}>Try the example</button>
      </div>
      {status}
      <p className="muted">
        It runs in this tab, and is sent nowhere. It is kept until you close the tab, and for longer only if
        you pin or save a run. <a href="#/lesson/test-your-firmware">Lesson 24</a> goes through the example.
      </p>
    </DropArea>
  );
}

export default function Firmware(): ReactNode {
  useTitle('Your firmware');
  const [project, setProject] = useProject();
  const entry = entryOf(project);
  const onChange = (changed: FirmwareEntry): void =>
    setProject((before) => ({ ...before, setup: { ...before.setup, devices: [changed] } }));
  const Page = entry.firmware.hash === null ? Welcome : Workbench;
  return <Page place={PLACE} entry={entry} onChange={onChange} />;
}

// One draft: its C, the instructions beside that, and what one press of Run finds.
import { type ReactNode, useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import * as z from 'zod/mini';
import { experimentOn } from '../../lab/catalogue.ts';
import { fileNameOf } from '../../lab/core/code.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { type DeviceEntry, isOwn, type Setup } from '../../lab/core/setup.ts';
import { builtSourcesOf } from '../../lab/running/workshop/start.ts';
import CEditor from '../editor/CEditor.tsx';
import type { EditorHandle } from '../editor/Editor.tsx';
import { inWordsOfFields } from '../setup/Settings.tsx';
import type { Draft } from '../storage/drafts.ts';
import { attempt } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { CheckSides } from './CheckSides.tsx';
import { Files } from './Files.tsx';
import { Instructions } from './Instructions.tsx';
import { Keeping } from './Keeping.tsx';
import { MoreSettings } from './MoreSettings.tsx';
import { entryOf, withCode } from './starts.ts';
import { RUN_KEYS, Toolbar } from './Toolbar.tsx';
import { TrialView } from './TrialView.tsx';
import { type Tried, useTrial } from './useTrial.ts';

interface Props {
  draft: Draft;
  /** Where to open it. */
  path?: string;
  line?: number;
  onChange: (setup: Setup) => void;
}

const NO_FILES: Record<string, string> = {};

/** The device as we built it, and its files. A file of the user's own has neither. */
function useBuilt(setup: Setup): { experiment?: Experiment; files?: Record<string, string>; error: unknown } {
  const entry = entryOf(setup);
  const name = JSON.stringify(isOwn(entry) ? null : [entry.name, entry.switches, setup.cpu]);
  const experiment = useMemo(() => {
    const named = JSON.parse(name) as [string, DeviceEntry['switches'], Setup['cpu']] | null;
    if (!named) return undefined;
    const [device, switches, cpu] = named;
    // A switch that is wrong is reported by Run, and must not take the source away.
    const settings = { device, cpu: cpu ?? undefined };
    return attempt(() => experimentOn({ ...settings, switches })).value ?? experimentOn(settings);
  }, [name]);
  const { value, error } = useLoaded(
    useCallback(async () => (experiment ? builtSourcesOf(experiment) : NO_FILES), [experiment]),
  );
  return { experiment, files: value, error };
}

function Invitation({ isOwnFile }: { isOwnFile: boolean }): ReactNode {
  return (
    <div className="workshop-invitation">
      <p>
        <strong>Press Run</strong>, or {RUN_KEYS}, before you change anything. Then mend what it finds.
      </p>
      <ol>
        <li>Clang compiles the C, in this page. It is fetched the first time, which takes about 23 MB.</li>
        <li>
          {isOwnFile
            ? 'The code is called on fresh keys and inputs, and its cycles are counted.'
            : 'Its results and its cycles are compared with the original’s, on fresh keys and inputs.'}
        </li>
        <li>The attack or test runs, and marks the lines that give the secret away.</li>
      </ol>
    </div>
  );
}

/** What decides the instructions. */
const imageNameOf = (setup: Setup): string => {
  const { code, switches } = entryOf(setup);
  return JSON.stringify([code.files, code.level, switches, setup.cpu]);
};

export function Desk({ draft, path: asked, line: firstLine, onChange }: Props): ReactNode {
  const { setup, begunAt } = draft;
  const entry = entryOf(setup);
  const { files } = entry.code;
  const built = useBuilt(setup);
  const texts = { ...built.files, ...files };
  const [opened, setOpened] = useState(asked);
  const [remembered, remember] = useTyped(
    'workshop file',
    z.object({ draft: z.number(), path: z.string() }),
    { draft: 0, path: '' },
  );
  const wanted = opened ?? (remembered.draft === begunAt ? remembered.path : '');
  const path = Object.hasOwn(texts, wanted) ? wanted : (Object.keys(files)[0] ?? '');
  const [line, setLine] = useState(firstLine);
  const editor = useRef<EditorHandle>(null);

  const { tried, isRunning, error, run, cancel } = useTrial(begunAt);
  const trial = tried?.trial;
  const isStale = tried !== undefined && JSON.stringify(tried.setup) !== JSON.stringify(setup);
  const check = trial?.checks.at(-1);

  // The last image stays while the next is compiled, and while the code has an error.
  const [compiled, setCompiled] = useState<Tried>();
  if (trial?.experiment && trial.experiment !== compiled?.trial.experiment) setCompiled(tried);
  const listed = compiled?.trial.experiment ?? built.experiment;
  const isListingStale = compiled
    ? imageNameOf(compiled.setup) !== imageNameOf(setup)
    : built.files !== undefined && texts[path] !== built.files[path];

  function open(file: string): void {
    setOpened(file);
    remember({ draft: begunAt, path: file });
    setLine(undefined);
  }
  function showLine(file: string, number: number, column?: number): void {
    if (!Object.hasOwn(texts, file)) return;
    flushSync(() => open(file));
    editor.current?.goTo(number, column);
  }

  const runNow = useEffectEvent(() => run(setup));
  useEffect(() => {
    // A field hands its text over on the same Enter, so the run waits for that.
    function onKeyDown({ key, ctrlKey, metaKey, defaultPrevented }: KeyboardEvent): void {
      if (key === 'Enter' && (ctrlKey || metaKey) && !defaultPrevented) setTimeout(runNow);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  const goToFirstLine = useEffectEvent(() => firstLine && editor.current?.goTo(firstLine, undefined, false));
  useEffect(() => {
    goToFirstLine();
  }, []);

  const isAssembly = path.endsWith('.S');
  const help = isAssembly
    ? 'Assembly is linked as we built it, and cannot be edited. A C function of the same name takes its place.'
    : 'Tab leaves the editor. Ctrl+] and Ctrl+[ indent, and Ctrl+Space completes a name.';
  return (
    <>
      <Toolbar setup={setup} onChange={onChange} onRun={() => run(setup)} />
      <Problem error={built.error} />
      <div className="desk">
        <Files
          owner={begunAt}
          files={files}
          built={built.files ?? NO_FILES}
          path={path}
          blamed={[...new Set(trial?.findings.map(({ file }) => file))]}
          onOpen={open}
          onChange={(changed) => onChange(withCode(setup, { files: changed }))}
        />
        <CEditor
          key={path}
          ref={editor}
          path={path}
          label={`The source of ${fileNameOf(path)}`}
          help={help}
          value={texts[path] ?? ''}
          readOnly={isAssembly}
          onChange={(text) => onChange(withCode(setup, { files: { ...files, [path]: text } }))}
          onRun={() => run(setup)}
          onLine={setLine}
          diagnostics={trial?.diagnostics}
          findings={trial?.findings}
          isStale={isStale}
        />
        <section className="card desk-verdict" aria-label="Verdict">
          {trial ? (
            <TrialView trial={trial} isStale={isStale} isStopped={!isRunning} onShowLine={showLine}>
              <button onClick={cancel}>Cancel</button>
            </TrialView>
          ) : (
            <Invitation isOwnFile={isOwn(entry)} />
          )}
          {trial && trial.stage !== 'done' && !isRunning && !error && <p className="notice">Cancelled.</p>}
          <Problem error={inWordsOfFields(error)} />
        </section>
        <div className="desk-instructions">
          {listed ? (
            <Instructions
              experiment={listed}
              path={path}
              line={line}
              onLine={(number, isChosen) => editor.current?.goTo(number, undefined, isChosen)}
              findings={listed === trial?.experiment ? trial.findings : undefined}
              isStale={isListingStale}
            />
          ) : (
            <div className="field instructions">
              <span className="label">Instructions</span>
              <div className="instructions-list">
                <p className="muted">They are shown here once the code has been compiled.</p>
              </div>
            </div>
          )}
        </div>
        <p className="desk-caveat">
          Clang optimises the C, but LeakLab chooses the instructions, and another compiler’s will leak
          otherwise. To test a product, <a href="#/own/firmware">test the ELF that ships</a>.
        </p>
      </div>
      {check && (
        <section className="stack" aria-labelledby="workshop-check" data-stale={isStale}>
          <h2 id="workshop-check">
            {check.title}
            {isStale && <span className="muted"> before your change</span>}
          </h2>
          <CheckSides check={check} />
        </section>
      )}
      <div className="workshop-foot">
        <MoreSettings setup={setup} onChange={onChange} />
        <Keeping
          setup={setup}
          path={path}
          text={texts[path] ?? ''}
          trial={isStale || isRunning ? undefined : trial}
        />
      </div>
    </>
  );
}

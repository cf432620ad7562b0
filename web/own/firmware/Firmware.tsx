import { type ReactNode, useCallback, useMemo } from 'react';
import { formatCount } from '../../../common/format.ts';
import { type Core, coreOf } from '../../../emulator/firmware/core.ts';
import { formatOfImage, openImage } from '../../../emulator/firmware/image.ts';
import { coreName, CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import { defineExperiment } from '../../../lab/core/experiment.ts';
import { findAnalysis, needsOf } from '../../../lab/running/analyses.ts';
import { sideOf } from '../../../lab/running/playback/comparison.ts';
import { Playback } from '../../../lab/running/playback/playback.ts';
import { Bench } from '../../bench/Bench.tsx';
import { FirmwareContext } from '../../scope/firmware.ts';
import { BriefFields, useBrief } from '../../setup/BriefFields.tsx';
import { attempt } from '../../ui/attempt.ts';
import { DropArea, FileButton } from '../../ui/Drop.tsx';
import { Action, ChoiceField, LinesField, Problem, TextField } from '../../ui/fields.tsx';
import { useMade } from '../../ui/kept.ts';
import { pool } from '../../ui/pool.ts';
import { useTitle } from '../../ui/route.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { CallFields } from './CallFields.tsx';
import { allowedIn, BLANK_FORM, boardOf, type Form, type Image, settingsOf, USUAL_BASE } from './project.ts';
import { ReportCard } from './ReportCard.tsx';
import { type Project, useProject } from './useProject.tsx';

const OFFERED = [
  'trace',
  'constant-time',
  'tvla',
  'sweep',
  'snr',
  'cpa',
  'dpa',
  'cpa-last-round',
  'cpa-second-order',
  'template',
  'dfa',
].map(findAnalysis);

const MODEL_CHOICES = [{ value: '', label: 'each' }, ...MODEL_NAMES];

const MOST_SUGGESTIONS = 2000;

/** The first leaves the core to the file, so that it follows a new build. */
function coreChoices(core?: Core): { value: string; label: string }[] {
  const why = core?.isStated ? 'from the file' : 'by default';
  const own = core ? `${coreName(core.cpu)}, ${why}` : 'Choose one';
  return [{ value: '', label: own }, ...CPUS.map((value) => ({ value, label: coreName(value) }))];
}

function SourceList({ sources, removeSource }: Project): ReactNode {
  if (sources.size === 0) return null;
  return (
    <details className="sources">
      <summary>Source files</summary>
      <ul>
        {[...sources.keys()].sort().map((path) => (
          <li key={path}>
            <span>{path}</span>
            <Action once className="quiet" aria-label={`Remove: ${path}`} onClick={() => removeSource(path)}>
              Remove
            </Action>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Workbench({ project, image }: { project: Project; image: Image }): ReactNode {
  const { sources, form, setForm: onForm, give: onFiles, status } = project;
  const [brief, setBrief] = useBrief('firmware brief', 'trace');
  const { texts, calls } = form;
  const format = formatOfImage(image.file);
  const { value: core } = useMemo(() => attempt(() => coreOf(image.file)), [image]);
  const { value: opened } = useLoaded(
    useCallback(async () => {
      const { symbols, notes } = await openImage(image.file, {
        ...boardOf(image, form),
        calls: [],
        stubs: [],
      });
      const names = symbols.filter(({ kind }) => kind === 'function').map(({ name }) => name);
      return { functions: [...new Set(names)].sort().slice(0, MOST_SUGGESTIONS), notes };
    }, [image, form]),
  );
  const functions = opened?.functions ?? [];
  const notes = [...(texts.cpu === '' && core?.note ? [core.note] : []), ...(opened?.notes ?? [])];
  const isReady = Boolean(calls.at(-1)?.name);
  const playback = useMade('run on firmware', [image, JSON.stringify([form, brief])], () => {
    if (!isReady) return undefined;
    const typed = Object.entries({ goal: texts.goal, allow: allowedIn(form).join('\n') });
    const { options } = findAnalysis(brief.analysis);
    const own = Object.fromEntries(typed.filter(([name, text]) => text !== '' && name in options));
    const request = { ...brief, input: texts.input || null, options: { ...brief.options, ...own } };
    const { inputs, traces } = needsOf(request);
    const experiment = defineExperiment({
      ...settingsOf(image, form),
      inputs,
      traces: brief.traces ?? traces,
    });
    return new Playback(pool, request, [sideOf(experiment)]);
  });
  const own = useMemo(() => ({ sources }), [sources]);

  const field = (name: keyof Form['texts']): { value: string; onCommit: (text: string) => void } => ({
    value: texts[name],
    onCommit: (text) => onForm({ ...form, texts: { ...texts, [name]: text } }),
  });
  const wide = (child: ReactNode): ReactNode => <div className="wide">{child}</div>;
  const usualTraces = findAnalysis(brief.analysis).traces;

  return (
    <DropArea className="workbench" onFiles={onFiles}>
      <section className="card settings" aria-labelledby="firmware">
        <h1 id="firmware">Your firmware</h1>
        <p className="muted">
          {image.name}: {format}, {formatCount(image.file.length)} bytes, with {sources.size || 'no'} source{' '}
          {sources.size === 1 ? 'file' : 'files'}.
        </p>
        <div className="row">
          <FileButton onFiles={onFiles}>Add files</FileButton>
          <FileButton isFolder onFiles={onFiles}>
            Add a folder
          </FileButton>
        </div>
        <SourceList {...project} />
        <CallFields
          calls={calls}
          functions={functions}
          onChange={(changed) => onForm({ ...form, calls: changed })}
        />
        <fieldset>
          <legend>Board</legend>
          {wide(
            <ChoiceField
              label="Core"
              value={texts.cpu}
              choices={coreChoices(core)}
              onChange={field('cpu').onCommit}
            />,
          )}
          {format === 'raw binary' && (
            <TextField label="Base address" placeholder={USUAL_BASE} {...field('base')} />
          )}
          {format !== 'ELF' &&
            wide(
              <LinesField
                label="Symbols, one to a line"
                placeholder="encrypt=0x08000124"
                {...field('symbols')}
              />,
            )}
          {wide(
            <LinesField
              label="More RAM, a region to a line"
              placeholder="0x10000000:64K"
              {...field('memory')}
            />,
          )}
          {wide(
            <LinesField
              label="Stubs, one to a line"
              placeholder={'uart_send\nget_random=random\n0x40004400=0xc0'}
              {...field('stubs')}
            />,
          )}
        </fieldset>
        <BriefFields
          {...{ brief, offered: OFFERED }}
          usualTraces={usualTraces === undefined ? undefined : formatCount(usualTraces)}
          onChange={setBrief}
        >
          {wide(
            <TextField
              label="A fault’s goal"
              placeholder="such as return=1"
              suggestions={['return=1', 'return=0', 'return!=0', 'output=01', 'wrong']}
              {...field('goal')}
            />,
          )}
          {wide(
            <LinesField
              label="Findings to allow, a place to a line"
              placeholder={'parse_header\ncheck.c:42'}
              {...field('allow')}
            />,
          )}
        </BriefFields>
        <fieldset>
          <legend>Measurement</legend>
          <ChoiceField
            label="Leakage model"
            value={texts.model}
            choices={MODEL_CHOICES}
            onChange={field('model').onCommit}
          />
          <TextField label="Noise (leaked bits)" inputMode="decimal" {...field('noise')} />
          {wide(
            <TextField
              label="Window (a function, or FROM:TO)"
              placeholder="the whole call"
              suggestions={functions}
              {...field('window')}
            />,
          )}
          {wide(<TextField label="Key (hex)" placeholder="a random one" {...field('key')} />)}
          {wide(<TextField label="Fixed input (hex)" placeholder="a random one" {...field('input')} />)}
        </fieldset>
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        {status}
        <Problem error={playback.error} />
        {notes.map((note) => (
          <p key={note} className="notice">
            {note}
          </p>
        ))}
        {!isReady && (
          <p className="notice">
            Choose the function to measure, and say what its arguments are. If another must run first, say to
            set the key, add a call before it.
            {format !== 'ELF' &&
              ' This file has no names, so give addresses. To have its variables set up, call reset first, with main given a symbol and the stub main=end.'}
          </p>
        )}
        <FirmwareContext value={own}>
          {playback.value && <Bench key={image.hash} comparison={playback.value} />}
        </FirmwareContext>
        {isReady && <ReportCard {...{ image, form, sources }} traces={brief.traces ?? null} />}
      </div>
    </DropArea>
  );
}

export function Firmware(): ReactNode {
  useTitle('Your firmware');
  const project = useProject();
  const { image, sources, form, give: onFiles, tryExample, status } = project;
  if (image) return <Workbench project={project} image={image} />;
  return (
    <DropArea className="card stack welcome" onFiles={onFiles}>
      <h1>Test your own firmware</h1>
      <p>
        Drop a build for a Cortex-M0, M3 or M4 here: an ELF file, Intel HEX or a raw binary. If it was built
        with <code>-g</code>, drop its sources too, and each leak is traced to its line.
      </p>
      <div className="row">
        <FileButton className="primary" onFiles={onFiles}>
          Choose files
        </FileButton>
        <button onClick={tryExample}>Try the example</button>
      </div>
      {status}
      {form !== BLANK_FORM && (
        <p className="notice">What you typed is kept. The firmware is never stored, so give it again.</p>
      )}
      {sources.size > 0 && (
        <p className="notice">That is the source. Now give the firmware that was built from it.</p>
      )}
      <p className="muted">
        It runs in this tab, and is sent nowhere. <a href="#/lesson/test-your-firmware">Lesson 22</a> goes
        through the example.
      </p>
    </DropArea>
  );
}

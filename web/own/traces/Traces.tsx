import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { countOf, formatCount } from '../../../common/format.ts';
import { ATTACKS, DEVICES, findDevice } from '../../../lab/catalogue.ts';
import type { AnalysisRequest } from '../../../lab/core/setup.ts';
import { findAnalysis } from '../../../lab/running/analyses.ts';
import { Playback } from '../../../lab/running/playback/playback.ts';
import { ownAttack } from '../../../lab/running/scripting/analysis.ts';
import { starterFor } from '../../../lab/running/scripting/starters.ts';
import { metaOfDevice } from '../../../lab/running/subjects.ts';
import { tracesAsBlob } from '../../../lab/traces/export/blob.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../lab/traces/export/export.ts';
import { type FileSettings, targetOver } from '../../../lab/traces/file-target.ts';
import { prepared } from '../../../lab/traces/prepare/prepare.ts';
import { listTables } from '../../../lab/traces/roles.ts';
import { metaAfter } from '../../../lab/traces/tables/meta.ts';
import { limitsOf } from '../../../lab/traces/trace-set.ts';
import { BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import { Bench } from '../../bench/Bench.tsx';
import { OwnScript } from '../../bench/OwnScript.tsx';
import { openSandboxAfterTyping } from '../../bench/useComparison.ts';
import { PreparationFields } from '../../setup/PreparationFields.tsx';
import { RequestFields, requestFor, requestSchema } from '../../setup/RequestFields.tsx';
import { download } from '../../ui/download.ts';
import { DropArea, FileButton } from '../../ui/Drop.tsx';
import { Action, ChoiceField, choicesOf, Problem, TextField } from '../../ui/fields.tsx';
import { useMade, useTyped } from '../../ui/kept.ts';
import { Card } from '../../ui/labelled.tsx';
import { pool } from '../../ui/pool.ts';
import { useTitle } from '../../ui/route.ts';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { Answering } from './Answering.tsx';
import { RoleFields } from './RoleFields.tsx';
import { SAMPLE_STEPS, useIsSampleDue } from './sample.ts';
import { SampleNote } from './SampleNote.tsx';
import { type Opened, useSet } from './useSet.ts';

/** What the user knows of the device, where the file does not say. */
const knownSchema = z.object({ device: z.string(), publicKey: z.string(), profileKey: z.string() });
type Known = z.output<typeof knownSchema>;
const UNKNOWN: Known = { device: '', publicKey: '', profileKey: '' };

function settingsOf(
  { profile }: Opened,
  { analysis }: AnalysisRequest,
  { device, publicKey, profileKey }: Known,
): FileSettings {
  const attack = ATTACKS.find(({ name }) => name === analysis);
  return {
    meta: {
      ...(device && attack?.fits(findDevice(device)) && metaOfDevice(device, {}, attack)),
      ...(publicKey && { publicKey }),
    },
    profile: profile && { ...profile, key: profileKey || undefined },
  };
}

function playbackOn({ title, set }: Opened, request: AnalysisRequest, known: FileSettings): Playback {
  const settings = { ...known, traces: request.traces ?? undefined };
  const traceCount = Math.min(set.roles.traces.count, request.traces ?? Infinity);
  return new Playback(pool, request, [{ title, files: { set, settings }, traceCount, frames: [] }], {
    untilConfirmed: false,
    openSandbox: openSandboxAfterTyping,
  });
}

function Understood({ opened: { format, set } }: { opened: Opened }): ReactNode {
  const { roles, notes, unused } = set;
  const { count, width, element } = roles.traces;
  const beside = (['inputs', 'outputs'] as const).flatMap((role) =>
    roles[role]?.width ? `${countOf(roles[role].width, 'byte')} of ${role.slice(0, -1)}` : [],
  );
  const lines = [
    ...notes,
    ...limitsOf(set),
    ...(unused.length > 0 ? [`Not used: ${listTables(unused)}.`] : []),
  ];
  return (
    <section className="card stack" aria-label="What was understood">
      <p>
        <strong>{format}:</strong> {countOf(count, 'trace')} of {formatCount(width)} samples, stored as{' '}
        {element.name}
        {beside.length > 0 && `, each with ${beside.join(' and ')}`}.
      </p>
      {lines.length > 0 && (
        <ul className="understood muted">
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Saving({
  opened: { title, set },
  request,
}: {
  opened: Opened;
  request: AnalysisRequest;
}): ReactNode {
  const task = useTask<string | null>('saving traces', [set, request.traces, request.prepare]);
  const save = (format: ExportFormat): void =>
    task.start('Saving', async (job, report) => {
      const raw = targetOver(set, { traces: request.traces ?? undefined });
      const bench = await prepared(job, raw, request.prepare, { report });
      const made = await tracesAsBlob(bench, metaAfter(set.meta, bench, bench !== raw), format, report);
      job.signal.throwIfAborted();
      download(`${title.replace(/\..*/s, '')}-${bench === raw ? 'copy' : 'prepared'}.${format}`, made.blob);
      return made.warning;
    });
  return (
    <Card label={`Save the traces${request.prepare?.length ? ', as prepared' : ''}`}>
      <div className="row">
        {EXPORT_FORMATS.map((format) => (
          <button key={format} onClick={() => save(format)}>
            Save as .{format}
          </button>
        ))}
      </div>
      <TaskStatus task={task} />
      {task.result && <p className="notice">{task.result}</p>}
    </Card>
  );
}

export default function Traces(): ReactNode {
  useTitle('Your traces');
  const { given, task, tried, open, openSample, choose, openProfile } = useSet();
  const opened = given?.opened;
  // Open tabs have it stored under this name.
  const [asked, setAsked] = useTyped<AnalysisRequest>('trace brief', requestSchema, requestFor('cpa'));
  // These are true of one set of traces, and come back with it.
  const owner = `traces ${given?.fingerprint ?? ''}`;
  const [prepare, setPrepare] = useTyped(
    `steps of ${owner}`,
    z.array(z.string()),
    given?.isSample ? SAMPLE_STEPS : [],
  );
  const [known, setKnown] = useTyped(`device of ${owner}`, knownSchema, UNKNOWN);
  const [typed, setTyped] = useTyped<string | undefined>(
    'script on traces',
    z.optional(z.string()),
    undefined,
  );
  const starter = starterFor(opened?.set.roles.inputs?.width === BLOCK ? 'aes' : undefined);
  const script = asked.analysis === ownAttack.name ? (typed ?? starter) : undefined;
  const request = { ...asked, prepare, script };
  const playback = useMade(
    'run on traces',
    [opened, JSON.stringify([request, known])],
    () => opened && playbackOn(opened, request, settingsOf(opened, request, known)),
  );

  const [, setDue] = useIsSampleDue();
  function trySample(): void {
    setAsked(requestFor('cpa'));
    setDue(true);
    openSample();
  }

  const status = (
    <>
      <TaskStatus task={task} />
      <Answering error={task.error} {...tried} onAnswer={open} />
      {Boolean(task.error) && opened && <p className="muted">What follows is still of {opened.title}.</p>}
    </>
  );
  if (!given)
    return (
      <DropArea className="card stack welcome" onFiles={open}>
        <h1>Attack your own traces</h1>
        <p>
          Drop them here: NumPy’s <code>.npy</code> or <code>.npz</code>, MATLAB’s <code>.mat</code>, a
          ChipWhisperer project, Inspector’s <code>.trs</code>, LeCroy’s <code>.trc</code>, HDF5, Zarr, CSV or
          raw binary. If the inputs and outputs are in files of their own, drop those along with them.
        </p>
        <div className="row">
          <FileButton className="primary" onFiles={open}>
            Choose files
          </FileButton>
          <FileButton isFolder onFiles={open}>
            Choose a folder
          </FileButton>
          <Action once onClick={trySample}>
            Try a sample
          </Action>
        </div>
        {status}
        <p className="muted">
          They are read on this machine, a piece at a time, and are sent nowhere.{' '}
          <a href="#/lesson/real-traces/end">Lesson 23</a> says where to get real ones.
        </p>
      </DropArea>
    );

  const analysis = findAnalysis(request.analysis);
  const text = (name: keyof Known, label: string): ReactNode => (
    <TextField
      isWide
      label={label}
      value={known[name]}
      onCommit={(value) => setKnown({ ...known, [name]: value })}
    />
  );
  return (
    <DropArea className="workbench" onFiles={open}>
      <section className="card settings" aria-labelledby="traces">
        <h1 id="traces">Your traces</h1>
        <p className="muted">{given.title}</p>
        <div className="row">
          <FileButton onFiles={open}>Open others</FileButton>
          <FileButton onFiles={(files) => open([...new Map([...given.files, ...files])], given.answers)}>
            Add a file
          </FileButton>
        </div>
        <RoleFields contents={given.contents} choices={given.choices} onChange={choose} />
        <PreparationFields owner={owner} steps={prepare} onChange={setPrepare} />
        <RequestFields request={asked} onChange={setAsked}>
          {analysis.name === 'template' && (
            <>
              <FileButton className="wide" onFiles={openProfile}>
                {opened?.profile ? 'Change the profiling set' : 'Choose a profiling set'}
              </FileButton>
              {opened?.profile && !opened.profile.roles.keys && text('profileKey', 'Its key (hex)')}
            </>
          )}
          {!analysis.fitsAnyCode && opened?.set.meta.device === undefined && (
            <>
              <ChoiceField
                isWide
                label="The traces are from"
                value={known.device}
                choices={[
                  { value: '', label: 'the usual device' },
                  ...choicesOf(DEVICES.filter(analysis.fits)),
                ]}
                onChange={(device) => setKnown({ ...known, device })}
              />
              {text('publicKey', 'Its public key (hex)')}
            </>
          )}
        </RequestFields>
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        {status}
        <Problem error={playback.error} />
        {given.isSample && <SampleNote playback={playback.value} />}
        {opened && <Understood opened={opened} />}
        {script !== undefined && (
          <OwnScript
            source={script}
            starter={starter}
            playback={playback.value}
            onType={setTyped}
            onChoose={setTyped}
          />
        )}
        {playback.value && <Bench comparison={playback.value} />}
        {opened && <Saving opened={opened} request={request} />}
      </div>
    </DropArea>
  );
}

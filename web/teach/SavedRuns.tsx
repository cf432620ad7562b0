import { type ReactNode, useCallback, useState } from 'react';
import { UserError } from '../../common/errors.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { Comparison } from '../../lab/running/playback/comparison.ts';
import {
  decodeRun,
  encodeRun,
  MOST_RUN_BYTES,
  SavedComparison,
} from '../../lab/running/playback/saved-run.ts';
import { idOfRun, labelOfRun } from '../bench/SaveRun.tsx';
import { warnOfFirmware } from '../storage/builds.ts';
import { deleteRun, listRuns, type StoredRun, storeRun } from '../storage/runs.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Action, Problem } from '../ui/fields.tsx';
import { useKept } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useLoaded } from '../ui/useLoaded.ts';

async function addFiles(files: Dropped): Promise<void> {
  for (const [name, file] of files) {
    if (file.size > MOST_RUN_BYTES) throw new UserError(`${name} is larger than the limit of 64 MiB.`);
    const text = await file.text();
    const run = decodeRun(text, name);
    await storeRun({
      id: idOfRun(run.savedAt),
      title: labelOfRun(new SavedComparison(pool, run)),
      savedAt: run.savedAt,
      firmware: run.firmware?.map((build) => build.name),
      text,
    });
  }
}

async function addSample(): Promise<void> {
  const devices = ['pin/early-exit', 'pin/constant-time'].map((name) => ({ name, switches: {} }));
  const comparison = new Comparison(pool, { ...DEFAULT_SETUP, devices, analysis: 'timing' });
  await comparison.run();
  if (comparison.state.error) throw comparison.state.error;
  await addFiles([['sample', new File([encodeRun(comparison, Date.now(), [])], 'sample')]]);
}

export function SavedRuns(): ReactNode {
  const [last, setLast] = useState<{ error?: unknown }>({});
  const [deleted, setDeleted] = useKept<StoredRun[]>('deleted runs', []);
  const { value, error } = useLoaded(
    useCallback(async () => {
      const unread: string[] = [];
      return { last, unread, runs: await listRuns((message) => unread.push(message)) };
    }, [last]),
  );
  const perform = (work: Promise<unknown>): void =>
    void work.then(
      () => setLast({}),
      (failure: unknown) => setLast({ error: failure }),
    );

  async function remove(run: StoredRun): Promise<void> {
    await deleteRun(run.id);
    setDeleted((before) => [...before.filter(({ id }) => id !== run.id), run]);
  }
  async function restore(run: StoredRun): Promise<void> {
    await storeRun(run);
    setDeleted((before) => before.filter((each) => each !== run));
  }
  const lastDeleted = deleted.at(-1);

  return (
    <DropArea className="stack" onFiles={(files) => perform(addFiles(files))}>
      <p className="muted">
        A full-size run takes minutes. Make it beforehand, in the playground or in its lesson, and press “Save
        the finished run”. It then shows at once, labelled as saved. To show it on another machine, take its
        file there.
      </p>
      <ul className="listed">
        {value?.runs.map((run) => (
          <li key={run.id}>
            <div className="row">
              <a href={`#/present/v1/saved.${run.id}`}>{run.title}</a>
              <time className="label">
                {new Date(run.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </time>
              <button onClick={() => download(`leaklab-run-${run.id}.json`, run.text)}>Save as a file</button>
              <Action once onClick={() => perform(remove(run))}>
                Delete
              </Action>
              <span className="muted">{warnOfFirmware('Its file holds', run.firmware)}</span>
            </div>
          </li>
        ))}
      </ul>
      <div className="row">
        <FileButton onFiles={(files) => perform(addFiles(files))}>Add from a file</FileButton>
        {value?.runs.length === 0 && (
          <Action once onClick={() => perform(addSample())}>
            Save a sample run
          </Action>
        )}
        {lastDeleted && <button onClick={() => perform(restore(lastDeleted))}>Undo the deletion</button>}
      </div>
      <Problem error={last.error ?? error ?? (value?.unread[0] && new Error(value.unread[0]))} />
    </DropArea>
  );
}

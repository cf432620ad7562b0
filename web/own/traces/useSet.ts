// The files that the user has given, and the set that they make.
import { sha256 } from '@noble/hashes/sha2.js';
import * as z from 'zod/mini';
import { toHex } from '../../../common/hex.ts';
import { type Answers, openContents } from '../../../lab/traces/contents.ts';
import { type ProfilingSet, profilingSetIn } from '../../../lab/traces/file-target.ts';
import { isChosenBy } from '../../../lab/traces/roles.ts';
import { compareNames } from '../../../lab/traces/tables/names.ts';
import { mayBeTraces } from '../../../lab/traces/tables/raw-layout.ts';
import { baseName, type Source, sourceOfBlob } from '../../../lab/traces/tables/source.ts';
import { type Choices, type Contents, ROLES } from '../../../lab/traces/tables/table.ts';
import { arrange, type TraceSet } from '../../../lab/traces/trace-set.ts';
import type { Job } from '../../../lab/workers/job.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { useKept, useTyped } from '../../ui/kept.ts';
import { type Task, useTask } from '../../ui/Task.tsx';
import { captureSample } from './sample.ts';

interface Given {
  title: string;
  files: Dropped;
  answers: Answers;
  contents: Contents;
  choices: Choices;
  /** Tells these traces from any others, also after a reload. */
  fingerprint: string;
  isSample: boolean;
  /** Only while these files and choices make a set. */
  opened?: Opened;
}

export interface Opened {
  title: string;
  format: string;
  set: TraceSet;
  profile?: ProfilingSet;
}

interface SetState {
  given?: Given;
  task: Task;
  open: (files: Dropped, answers?: Answers) => void;
  openSample: () => void;
  /** The last files that were tried, whether or not they opened. */
  tried: Pick<Given, 'files' | 'answers'>;
  choose: (choices: Choices) => void;
  openProfile: (files: Dropped) => void;
}

/** A browser gives files in no order, so the largest stands first, as the traces. */
function sourcesOf(files: Dropped): Source[] {
  return files
    .toSorted(([, a], [, b]) => b.size - a.size || compareNames(a.name, b.name))
    .map(([path, file]) => sourceOfBlob(path, file));
}

function titleOf(sources: Source[]): string {
  const folder = /^(.*?)\//.exec(sources[0]?.name ?? '')?.[1];
  if (folder && sources.every(({ name }) => name.startsWith(`${folder}/`))) return folder;
  const { name = '' } =
    sources.find((source) => source.name.endsWith('.cwp')) ??
    sources.find((source) => mayBeTraces(source.name)) ??
    sources[0] ??
    {};
  return (
    baseName(name) + (sources.length > 1 && !name.endsWith('.cwp') ? ` and ${sources.length - 1} more` : '')
  );
}

const FINGERPRINT_BYTES = 2 ** 16;

/** By the largest file alone, so that it stays when the inputs are added. */
async function fingerprintOf(files: Dropped): Promise<string> {
  const [largest = new Blob()] = files.map(([, file]) => file).sort((a, b) => b.size - a.size);
  const middle = Math.floor(largest.size / 2);
  const part = await largest.slice(middle, middle + FINGERPRINT_BYTES).arrayBuffer();
  return `${largest.size} ${toHex(sha256(new Uint8Array(part)))}`;
}

/** By the fingerprint of the traces for which they were made. */
const chosenSchema = z.record(z.string(), z.partialRecord(z.enum(ROLES), z.string()));

/** The choices whose tables are among these files too. */
function stillPossible(choices: Choices, { tables }: Contents): Choices {
  return Object.fromEntries(
    Object.entries(choices).filter(
      ([, choice]) => choice === 'none' || tables.some((table) => isChosenBy(table, choice)),
    ),
  );
}

export function useSet(): SetState {
  const [chosen, setChosen] = useTyped('roles of tables', chosenSchema, {});
  const [given, setGiven] = useKept<Given | undefined>('trace files', undefined);
  const [tried, setTried] = useKept<SetState['tried']>('trace files tried', { files: [], answers: {} });
  const task = useTask('reading traces');

  /** Where there is something to choose, files stay on offer even if they make no set yet, so that the user can say what is what. */
  async function take(next: Given, signal: AbortSignal): Promise<void> {
    const { title, contents, choices } = next;
    signal.throwIfAborted();
    if (contents.tables.length > 1 || Object.keys(choices).length > 0)
      setGiven({ ...next, opened: undefined });
    const set = await arrange(contents, choices);
    const profile = await profilingSetIn(contents);
    signal.throwIfAborted();
    setGiven({ ...next, opened: { title, format: contents.format, set, profile } });
  }

  async function read(
    source: Pick<Given, 'files' | 'answers' | 'isSample'>,
    job: Job,
    report: (fraction: number) => void,
  ): Promise<void> {
    const sources = sourcesOf(source.files);
    const contents = await openContents(sources, job, { ...source.answers, report, signal: job.signal });
    const fingerprint = await fingerprintOf(source.files);
    const choices = stillPossible(chosen[fingerprint] ?? {}, contents);
    await take({ ...source, title: titleOf(sources), contents, choices, fingerprint }, job.signal);
  }

  return {
    given,
    task,
    tried,
    open(files, answers = {}) {
      setTried({ files, answers });
      task.start('Reading', (job, report) => read({ files, answers, isSample: false }, job, report));
    },
    openSample: () =>
      task.start('Measuring the sample', async (job, report) => {
        const files = await captureSample(job, report);
        await read({ files, answers: {}, isSample: true }, job, report);
      }),
    choose(choices) {
      if (!given) return;
      setChosen({ ...chosen, [given.fingerprint]: choices });
      task.start('Reading', ({ signal }) => take({ ...given, choices }, signal));
    },
    openProfile: (files) =>
      task.start('Reading', async (job, report) => {
        const profile = await arrange(
          await openContents(sourcesOf(files), job, { ...given?.answers, report }),
        );
        job.signal.throwIfAborted();
        if (given?.opened) setGiven({ ...given, opened: { ...given.opened, profile } });
      }),
  };
}

// Trace files as a command's target.
import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { type Answers, openContents } from '../../lab/traces/contents.ts';
import { DECIMAL_MARKS } from '../../lab/traces/csv/marks.ts';
import { type FileSettings, profilingSetIn } from '../../lab/traces/file-target.ts';
import { listTables, parseChoices } from '../../lab/traces/roles.ts';
import { compareNames } from '../../lab/traces/tables/names.ts';
import { Question } from '../../lab/traces/tables/question.ts';
import { mayBeTraces } from '../../lab/traces/tables/raw-layout.ts';
import { baseName, type Source } from '../../lab/traces/tables/source.ts';
import type { Contents } from '../../lab/traces/tables/table.ts';
import { arrange, type TraceSet } from '../../lab/traces/trace-set.ts';
import type { Job } from '../../lab/workers/job.ts';
import { openSource } from './disk.ts';
import { repeated } from './options.ts';
import { progressOf } from './report.ts';

export interface FileOptions extends Answers {
  use?: string[];
  device?: string;
  publicKey?: string;
  profile?: string[];
  profileKey?: string;
}

export const FILE_OPTIONS = [
  'use',
  'decimal',
  'raw',
  'device',
  'publicKey',
  'profile',
  'profileKey',
] as const;

export function addFileOptions(command: Command, prepares = true): Command {
  if (prepares)
    command.option(
      '--prepare <step>',
      'first put the traces through a step, like crop:0:2000, lowpass:4 or align',
      repeated,
    );
  return command
    .option(
      '--use <role=table>',
      "which of a file's tables is what, like inputs=plain or outputs=data[16:32]",
      repeated,
    )
    .addOption(
      new Option('--decimal <mark>', 'for a CSV file that does not show which it uses').choices(
        DECIMAL_MARKS,
      ),
    )
    .option(
      '--raw <[file=]type:width>',
      'for binary files without a header, like int16:5000 or plain.bin=uint8:16',
      repeated,
    );
}

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** A folder, such as a Zarr store, stands for all the files in it, but for those in hidden folders. */
export function sourcesAt(path: string): Source[] {
  if (!isFolder(path)) return [openSource(path)];
  const paths = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((each) => !/(^|[/\\])\.[^/\\]*[/\\]/.test(each))
    .sort(compareNames);
  return paths
    .map((each) => join(path, each).replaceAll(sep, '/'))
    .filter((each) => !isFolder(each))
    .map((each) => openSource(each));
}

/** Says which option answers a question. */
function withAnswer(error: unknown): never {
  if (!(error instanceof Question)) throw error;
  const { about, file, message } = error;
  if (about === 'decimal') throw new UserError(`${message} Use --decimal point or --decimal comma.`);
  if (about === 'raw') {
    const example = mayBeTraces(file ?? '') ? 'int16:5000' : 'uint8:16';
    throw new UserError(
      `${message} Use --raw '${baseName(file ?? '')}=TYPE:WIDTH', with a layout such as ${example}.`,
    );
  }
  throw new UserError(`${message} Name it with --use ${about}=TABLE${file ? `, or leave ${file} out` : ''}.`);
}

export async function openFiles(job: Job, paths: string[], { decimal, raw }: FileOptions): Promise<Contents> {
  const progress = progressOf(100, 'hundredths of the files read');
  const report = (fraction: number): void => progress.update(Math.ceil(100 * fraction));
  return openContents(paths.flatMap(sourcesAt), job, { decimal, raw, report })
    .catch(withAnswer)
    .finally(progress.clear);
}

export function arrangeAsTold(contents: Contents, { use = [] }: FileOptions): Promise<TraceSet> {
  return arrange(contents, parseChoices(use)).catch(withAnswer);
}

/** The tables that have no role, and how to give one a role that is still open. */
export function adviceOn({ roles, unused }: TraceSet): string | null {
  if (unused.length === 0) return null;
  const isWanted =
    !(roles.inputs && roles.outputs) && unused.some(({ count }) => count === roles.traces.count);
  const advice = isWanted ? ` Say what one is with --use ${roles.inputs ? 'outputs' : 'inputs'}=TABLE.` : '';
  return `Not used: ${listTables(unused)}.${advice}`;
}

export async function profilingSetFor(
  job: Job,
  contents: Contents,
  options: FileOptions,
): Promise<FileSettings['profile']> {
  const { profile, profileKey: key } = options;
  if (!profile) return profilingSetIn(contents);
  const own = await openFiles(job, profile, options);
  return { ...(await arrange(own)), key };
}

// Trace files as a command's target.
import { type Command, Option } from 'commander';
import { UserError } from '../emulator/errors.ts';
import { openContents } from '../lab/files/contents.ts';
import { DECIMAL_MARKS, type DecimalMark } from '../lab/files/csv/marks.ts';
import { type FileSettings, profilingSetIn } from '../lab/files/file-bench.ts';
import { listTables, parseChoices } from '../lab/files/roles.ts';
import type { Contents } from '../lab/files/table.ts';
import { arrange, type TraceSet } from '../lab/files/trace-set.ts';
import type { Workers } from '../lab/worker/subjob.ts';
import { openSource } from './disk.ts';
import { repeated } from './options.ts';
import { progressOf } from './report.ts';

export interface FileOptions {
  use?: string[];
  decimal?: DecimalMark;
  device?: string;
  publicKey?: string;
  profile?: string[];
  profileKey?: string;
}

export const FILE_OPTIONS = ['use', 'decimal', 'device', 'publicKey', 'profile', 'profileKey'] as const;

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
    );
}

export async function openFiles(job: Workers, paths: string[], { decimal }: FileOptions): Promise<Contents> {
  const progress = progressOf(100, 'hundredths of the files read');
  const report = (fraction: number): void => progress.update(Math.ceil(100 * fraction));
  return openContents(paths.map(openSource), job, { decimal, report }).finally(progress.clear);
}

export async function arrangeAsTold(contents: Contents, { use = [] }: FileOptions): Promise<TraceSet> {
  return arrange(contents, parseChoices(use)).catch((error: unknown) => {
    if (!(error instanceof UserError && error.message.startsWith('It is not clear'))) throw error;
    throw new UserError(`${error.message} Name it with --use traces=TABLE.`);
  });
}

/** Where a set lacks inputs or outputs, and has tables that could be them. */
export function adviceOn({ roles, unused }: TraceSet): string | null {
  if (unused.length === 0 || (roles.inputs && roles.outputs)) return null;
  return `Not used: ${listTables(unused)}. Say what one is with --use ${roles.inputs ? 'outputs' : 'inputs'}=TABLE.`;
}

export async function profilingSetFor(
  job: Workers,
  contents: Contents,
  options: FileOptions,
): Promise<FileSettings['profile']> {
  const { profile, profileKey: key } = options;
  if (!profile) return profilingSetIn(contents);
  return { ...(await arrange(await openFiles(job, profile, options))), key };
}

import type { Command } from 'commander';
import { countOf, formatCount } from '../../common/format.ts';
import type { Target } from '../../lab/core/target.ts';
import { exportFormatOf, exportTraces } from '../../lab/traces/export/export.ts';
import { type Meta, metaAfter } from '../../lab/traces/tables/meta.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { saveFile } from '../support/disk.ts';
import { addFileOptions } from '../support/file-subject.ts';
import { addRunningOptions, addTracesOption } from '../support/options.ts';
import { report } from '../support/report.ts';
import { type Named, openNamed, showingProgress, type SubjectOptions } from '../support/subject.ts';

type Options = SubjectOptions & { out: string };

export async function saveTraces(
  named: Named,
  options: Options,
  said: { window?: string | null },
  describe: (target: Target, meta?: Meta) => object,
): Promise<void> {
  const { out, json } = options;
  const format = exportFormatOf(out);
  const { traces, samples, warning } = await saveFile(out, (draft) =>
    withJob(options.workers, async (job) => {
      const opened = await openNamed(job, named, options);
      return showingProgress(opened.target, (target) =>
        exportTraces(target, describe(target, opened.meta), format, draft),
      );
    }),
  );
  const window = said.window === undefined ? '' : ` (${said.window ?? 'the whole call'})`;
  report(
    json,
    { traces, samples, ...said, ...(warning && { warning }) },
    `Wrote ${countOf(traces, 'trace')} of ${formatCount(samples)} samples${window} to ${out}.`,
    warning,
  );
}

function convert(files: string[], options: Options): Promise<void> {
  const isChanged = options.prepare !== undefined || options.window !== undefined;
  return saveTraces({ files }, options, {}, (target, meta = {}) => metaAfter(meta, target, isChanged));
}

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('save trace files in another format, or as they are once prepared')
    .argument('<file...>', 'one set, or traces, inputs and outputs')
    .requiredOption('--out <file>', 'the .npz, .trs or .csv file to write')
    .option('--window <from:to>', 'only these samples');
  addRunningOptions(addTracesOption(addFileOptions(command), 'only the first so many')).action(convert);
}

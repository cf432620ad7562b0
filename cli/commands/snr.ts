import type { Command } from 'commander';
import { formatCount } from '../../common/format.ts';
import { signalToNoise } from '../../lab/evaluation/snr/analysis.ts';
import type { SnrFrame } from '../../lab/evaluation/snr/run.ts';
import { needsOf } from '../../lab/running/analyses.ts';
import { npyHeader } from '../../lab/traces/formats/npy.ts';
import { bytesOf } from '../../lab/traces/tables/elements.ts';
import { addOptionsOf, analyse, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { makeAndSave } from '../support/disk.ts';
import { addFileOptions } from '../support/file-subject.ts';
import { addSharedOptions, addTracesOption } from '../support/options.ts';
import { report, table } from '../support/report.ts';
import { findSubject } from '../support/subject.ts';

async function run(names: string[], options: AnalysisOptions & { out?: string }): Promise<void> {
  const request = requestFor('snr', options);
  const named = await findSubject(names, options, needsOf(request));
  const measure = (): Promise<SnrFrame> => analyse(request, named, options);
  const { snr: ratios, ...result } = await makeAndSave(options.out, measure, (measured) => [
    npyHeader('<f8', [measured.snr.length]),
    bytesOf(measured.snr),
  ]);
  const rows = [
    ['traces', formatCount(result.traces)],
    ['greatest SNR', `${result.maxSnr.toPrecision(3)} at sample ${result.position}`],
  ];
  report(
    options.json,
    { ...result, view: undefined, place: undefined, samples: ratios.length },
    table(rows),
    result.explanation,
  );
}

export function addSnr(program: Command): void {
  const command = program
    .command('snr')
    .description('measure how much of each sample one input byte explains')
    .argument('<target...>', 'a device, your firmware, or trace files')
    .option('--out <file>', 'write the ratio at each sample as .npy');
  addSharedOptions(
    addTracesOption(
      addFileOptions(addOptionsOf(command, signalToNoise)),
      'how many (default: 10000, or all of a file)',
    ),
  ).action(run);
}

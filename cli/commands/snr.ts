import type { Command } from 'commander';
import { formatCount } from '../../common/format.ts';
import { lastOf } from '../../lab/core/pace.ts';
import { snr, type SnrResult } from '../../lab/evaluation/snr/snr.ts';
import { npyHeader } from '../../lab/traces/formats/npy.ts';
import { bytesOf } from '../../lab/traces/tables/elements.ts';
import { makeAndSave } from '../disk.ts';
import { addFileOptions } from '../file-subject.ts';
import { addSharedOptions, addTracesOption, parseCount, type SharedOptions } from '../options.ts';
import { report, table } from '../report.ts';
import { findSubject, withTarget } from '../subject.ts';

async function run(names: string[], options: SharedOptions & { byte: number; out?: string }): Promise<void> {
  const subject = await findSubject(names, options, { part: 'start', traces: 10_000 });
  const measure = (): Promise<SnrResult> =>
    withTarget(subject, options, (target, statistics) =>
      lastOf(snr(target, statistics, { part: options.byte, pace: 'all' })),
    );
  const { snr: ratios, ...result } = await makeAndSave(options.out, measure, (measured) => [
    npyHeader('<f8', [measured.snr.length]),
    bytesOf(measured.snr),
  ]);
  const rows = [
    ['traces', formatCount(result.traces)],
    ['greatest SNR', `${result.maxSnr.toPrecision(3)} at sample ${result.position}`],
  ];
  report(options.json, { ...result, samples: ratios.length }, table(rows), result.explanation);
}

export function addSnr(program: Command): void {
  const command = program
    .command('snr')
    .description('measure how much of each sample one input byte explains')
    .argument('<target...>', 'a device, your firmware, or trace files')
    .option('--byte <index>', 'the input byte that sorts the traces', parseCount, 0)
    .option('--out <file>', 'write the ratio at each sample as .npy');
  addSharedOptions(
    addTracesOption(addFileOptions(command), 'how many (default: 10000, or all of a file)'),
  ).action(run);
}

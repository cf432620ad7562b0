import type { Command } from 'commander';
import { DEVICES } from '../../lab/catalogue.ts';
import { describeExperiment } from '../../lab/running/description.ts';
import { addSharedOptions, addTracesOption, type SharedOptions } from '../support/options.ts';
import { note } from '../support/report.ts';
import { findCaptureSubject } from '../support/subject.ts';
import { saveTraces } from './convert.ts';

interface Options extends SharedOptions {
  out: string;
  tvla?: boolean;
  includeKey?: boolean;
}

async function capture(device: string, options: Options): Promise<void> {
  const { tvla, input, includeKey = false } = options;
  const usual = input === undefined ? 'random' : 'fixed';
  const count = DEVICES.find(({ name }) => name === device)?.captureCount;
  const subject = await findCaptureSubject(
    device,
    options,
    tvla ? { inputs: 'fixed-vs-random', part: 'core' } : { inputs: usual, part: 'start', traces: count },
  );

  const { experiment } = subject;
  if (subject.isSeedFresh)
    note(
      `Seed: ${experiment.seed}. Give it as --seed to repeat this capture, and keep it as secret as the key.`,
    );
  await saveTraces(subject, options, { window: experiment.window }, (target) =>
    describeExperiment(experiment, target.scale, includeKey, target.publicKey),
  );
}

export function addCapture(program: Command): void {
  const command = program
    .command('capture')
    .description('record many traces into a file')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .requiredOption('--out <file>', 'the .npz, .trs or .csv file to write')
    .option('--tvla', 'mix a fixed input with random ones, for `leaklab tvla`')
    .option('--input <hex>', 'the fixed input')
    .option('--include-key', 'put the key and the seed in the file');
  addSharedOptions(addTracesOption(command, 'how many (default: 1000, or 1 for a curve)')).action(capture);
}

import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import {
  garbleAndEvaluate,
  GARBLING_OPTIONS,
  type GarblingFrame,
} from '../../lab/systems/otp/analyses/garbling/run.ts';
import { addSharedOptions, type SharedOptions } from '../options.ts';
import { report, table } from '../report.ts';
import { findDeviceSubject } from '../subject.ts';

type Options = SharedOptions & Partial<Record<keyof typeof GARBLING_OPTIONS, string>>;

async function run(device: string, options: Options): Promise<void> {
  const { by, tamper, table: number, row } = options;
  if (tamper !== 'row' && (number ?? row)) throw new UserError('--table and --row go with --tamper row.');
  const { experiment } = await findDeviceSubject(device, options, { inputs: 'fixed' });
  const frames: GarblingFrame[] = [];
  for await (const frame of garbleAndEvaluate(experiment, { by, tamper, table: number, row }))
    frames.push(frame);
  const { value = null, accepted = false } = frames[0]?.story.result ?? {};
  const steps = frames.map(({ phase, explanation }) => ({ phase, explanation }));
  report(
    options.json,
    { output: value, accepted, steps },
    table(steps.map(({ phase, explanation }) => [phase, explanation])),
  );
}

export function addGarble(program: Command): void {
  const command = program
    .command('garble')
    .description('garble and evaluate a small circuit, step by step')
    .argument('<device>', 'otp/gate, otp/adder or otp/comparator')
    .option('--input <hex>', 'the receiver’s value (default: the seed picks one)');
  for (const [name, { values, help }] of Object.entries(GARBLING_OPTIONS))
    command.addOption(new Option(`--${name} <which>`, help).choices(values));
  addSharedOptions(command).action(run);
}

import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { findAnalysis, needsOf } from '../../lab/running/analyses.ts';
import type { GarblingFrame } from '../../lab/systems/otp/analyses/garbling/run.ts';
import { addOptionsOf, analyse, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { addSharedOptions } from '../support/options.ts';
import { report, table } from '../support/report.ts';
import { findExperiment } from '../support/subject.ts';

async function run(device: string, options: AnalysisOptions): Promise<void> {
  if (options.tamper !== 'row' && (options.table ?? options.row))
    throw new UserError('--table and --row go with --tamper row.');
  const request = requestFor('garbling', options);
  const experiment = await findExperiment(device, options, needsOf(request));
  const frames: GarblingFrame[] = [];
  await analyse<GarblingFrame>(request, { experiment }, options, { onFrame: (frame) => frames.push(frame) });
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
  addOptionsOf(command, findAnalysis('garbling'));
  addSharedOptions(command).action(run);
}

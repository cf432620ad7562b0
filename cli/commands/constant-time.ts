import type { Command } from 'commander';
import { coreName } from '../../emulator/machine.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import type { ConstancyFrame, ConstancyResult } from '../../lab/evaluation/constant-time/check.ts';
import { FINDING_HEADINGS, remarksOn, rowOfFinding } from '../../lab/evaluation/constant-time/wording.ts';
import { ALLOWED_CAPTION } from '../../lab/evaluation/report/tables.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { addOptionsOf, analyseDevice, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { addSharedOptions, LEAK_FOUND } from '../support/options.ts';
import { report, table } from '../support/report.ts';

type Options = AnalysisOptions & { failOnLeak?: boolean };

const FIXED_KEY = 'A hex: argument is no secret. Pass a key as key:N to have it followed.';

const HEADINGS = FINDING_HEADINGS.map((heading) => heading.toLowerCase());

function present(result: ConstancyResult, { cpu }: Experiment, options: Options): void {
  const { constantTime, varied, findings, allowed, explanation } = result;
  const hasFixedKey = !varied.includes('key') && options.call?.some((call) => call.includes('hex:'));
  const allowedRows = allowed.map((finding) => [finding.allowedBy, ...rowOfFinding(finding)]);
  report(
    options.json,
    { ...result, view: undefined, progress: undefined, leaks: !constantTime, cpu },
    findings.length > 0 ? table([HEADINGS, ...findings.map(rowOfFinding)]) : null,
    allowed.length > 0
      ? `${ALLOWED_CAPTION}:\n${table([['allowed by', ...HEADINGS], ...allowedRows], '  ')}`
      : null,
    `${explanation} The core is a ${coreName(cpu)}.`,
    ...remarksOn(result),
    hasFixedKey ? FIXED_KEY : null,
  );
}

async function run(device: string, options: Options): Promise<void> {
  const { frame, experiment } = await analyseDevice<ConstancyFrame>(
    requestFor('constant-time', options),
    device,
    options,
  );
  present(frame, experiment, options);
  if (!frame.constantTime && options.failOnLeak) process.exitCode = LEAK_FOUND;
}

export function addConstantTime(program: Command): void {
  const command = program
    .command('constant-time')
    .description('follow the secrets to each branch, address or variable-time instruction that they reach')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .option('--input <hex>', 'the input to start from (default: the seed picks one)')
    .option('--fail-on-leak', 'exit with 1 if a secret reaches any');
  addSharedOptions(addOptionsOf(command, findAnalysis('constant-time'))).action(run);
}

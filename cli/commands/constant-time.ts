import { type Command, Option } from 'commander';
import { coreName } from '../../emulator/machine.ts';
import { SECRET_ARGUMENTS, type SecretArgument } from '../../emulator/taint/secrets.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { checkConstancy, type ConstancyResult } from '../../lab/evaluation/constant-time/check.ts';
import { FINDING_HEADINGS, remarksOn, rowOfFinding } from '../../lab/evaluation/constant-time/wording.ts';
import { ALLOWED_CAPTION } from '../../lab/evaluation/report/tables.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { addAllowOption, addSharedOptions, LEAK_FOUND, type SharedOptions } from '../options.ts';
import { progressInPercent, report, table } from '../report.ts';
import { findDeviceSubject } from '../subject.ts';

interface Options extends SharedOptions {
  vary?: SecretArgument;
  allow?: string[];
  failOnLeak?: boolean;
}

const FIXED_KEY = 'A hex: argument is no secret. Pass a key as key:N to have it followed.';

const HEADINGS = FINDING_HEADINGS.map((heading) => heading.toLowerCase());

function present(result: ConstancyResult, { cpu }: Experiment, options: Options): void {
  const { constantTime, varied, findings, allowed, explanation } = result;
  const hasFixedKey = !varied.includes('key') && options.call?.some((call) => call.includes('hex:'));
  const allowedRows = allowed.map((finding) => [finding.allowedBy, ...rowOfFinding(finding)]);
  report(
    options.json,
    { ...result, progress: undefined, leaks: !constantTime, cpu },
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
  const { experiment, firmware: file } = await findDeviceSubject(device, options, {});
  const progress = progressInPercent();
  await withJob(1, async (job) => {
    for await (const result of checkConstancy(job, experiment, {
      only: options.vary,
      allow: options.allow,
      file,
    })) {
      progress.update(result.progress);
      if (result.progress < 1) continue;
      progress.clear();
      present(result, experiment, options);
      if (!result.constantTime && options.failOnLeak) process.exitCode = LEAK_FOUND;
    }
  }).finally(progress.clear);
}

export function addConstantTime(program: Command): void {
  const command = program
    .command('constant-time')
    .description('follow the secrets to each branch, address or variable-time instruction that they reach')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .addOption(
      new Option('--vary <what>', 'follow only this secret (default: all of them)').choices(SECRET_ARGUMENTS),
    )
    .option('--input <hex>', 'the input to start from (default: the seed picks one)')
    .option('--fail-on-leak', 'exit with 1 if a secret reaches any');
  addSharedOptions(addAllowOption(command)).action(run);
}

import { type Command, Option } from 'commander';
import { VARIED, type Varied } from '../../lab/analyses/tvla.ts';
import { checkConstancy } from '../../lab/constant-time/check.ts';
import { FINDING_HEADINGS, rowOfFinding } from '../../lab/report/tables.ts';
import { withJob } from '../../lab/worker/pool.ts';
import { addSharedOptions, LEAK_FOUND, type SharedOptions } from '../options.ts';
import { progressOf, report, table } from '../report.ts';
import { findDeviceTarget } from '../target.ts';

const FIXED_KEY = 'A hex: argument never changes. Pass a secret as key:N to have it varied.';

async function run(
  device: string,
  options: SharedOptions & { vary?: Varied; failOnLeak?: boolean },
): Promise<void> {
  const { experiment, firmware } = await findDeviceTarget(device, options, {});
  const progress = progressOf(100, 'hundredths');
  await withJob(1, async (job) => {
    for await (const result of checkConstancy(job, experiment, options.vary, firmware)) {
      progress.update(Math.ceil(100 * result.progress));
      if (result.progress < 1) continue;
      progress.clear();
      const { findings, explanation, constantTime, varied, calls, cycles } = result;
      const hasFixedKey = !varied.includes('key') && options.call?.some((call) => call.includes('hex:'));
      report(
        options.json,
        { constantTime, leaks: !constantTime, varied, calls, cycles, findings, explanation },
        findings.length > 0
          ? table([FINDING_HEADINGS.map((heading) => heading.toLowerCase()), ...findings.map(rowOfFinding)])
          : null,
        explanation,
        hasFixedKey ? FIXED_KEY : null,
      );
      if (!constantTime && options.failOnLeak) process.exitCode = LEAK_FOUND;
    }
  });
}

export function addConstantTime(program: Command): void {
  const command = program
    .command('constant-time')
    .description('find where control flow, addresses or cycles depend on the key or the input')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .addOption(new Option('--vary <what>', 'change only this (default: both, in turn)').choices(VARIED))
    .option('--input <hex>', 'the input to start from (default: the seed picks one)')
    .option('--fail-on-leak', 'exit with 1 if anything does');
  addSharedOptions(command).action(run);
}

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { formatCount } from '../../common/format.ts';
import { coreName } from '../../emulator/machine.ts';
import { SECRET_ARGUMENTS, type SecretArgument } from '../../emulator/taint/secrets.ts';
import { constantTime } from '../../lab/evaluation/constant-time/analysis.ts';
import { reportAsHtml } from '../../lab/evaluation/report/html.ts';
import { type Check, CHECKS } from '../../lab/evaluation/report/plan.ts';
import { makeReport, type Report } from '../../lab/evaluation/report/report.ts';
import { MOST_SOURCE_BYTES, SOURCE_FILE, type Sources } from '../../lab/evaluation/report/sources.ts';
import { CAVEAT, chaptersOf, type Listing } from '../../lab/evaluation/report/tables.ts';
import { readText } from '../../lab/traces/tables/source.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { makeAndSave, openSource } from '../support/disk.ts';
import {
  addSharedOptions,
  addTracesOption,
  LEAK_FOUND,
  repeated,
  type SharedOptions,
  wholeNumberIn,
} from '../support/options.ts';
import { progressInPercent, report, table } from '../support/report.ts';
import { findExperiment } from '../support/subject.ts';

interface Options extends SharedOptions {
  out?: string;
  source?: string[];
  only?: Check[];
  vary?: SecretArgument;
  allow?: string[];
  order: 1 | 2;
  goal?: string;
  kind: string;
  failOnLeak?: boolean;
}

const MOST_LISTED = 10;

/** Only what the user names is read, whatever paths the firmware holds. */
async function readSources(paths: string[]): Promise<Sources> {
  const files = paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    const entries = readdirSync(path, { recursive: true, withFileTypes: true });
    return entries.flatMap((entry) =>
      entry.isFile() && SOURCE_FILE.test(entry.name) ? join(entry.parentPath, entry.name) : [],
    );
  });
  const sources = new Map<string, string>();
  for (const path of files) sources.set(path, await readText(openSource(path), MOST_SOURCE_BYTES));
  return sources;
}

function summariseListing({ caption, headings, rows }: Listing): string {
  const lines = [
    caption && `  ${caption}:`,
    table([headings, ...rows.slice(0, MOST_LISTED)], '  '),
    rows.length > MOST_LISTED && `  The saved report lists all ${formatCount(rows.length)}.`,
  ];
  return lines.filter(Boolean).join('\n');
}

function summarise(made: Report): string[] {
  return chaptersOf(made).flatMap(({ title, verdict, paragraphs, listings }) => [
    `${title}: ${verdict === 'nothing found' ? verdict : verdict.toUpperCase()}\n${paragraphs.join('\n')}`,
    ...listings.map(summariseListing),
  ]);
}

async function run(device: string, options: Options): Promise<void> {
  const { out, only: checks, vary: varied, order, goal, kind, allow, model, jitter } = options;
  const experiment = await findExperiment(device, options, {
    part: 'core',
    traces: 2000,
  });
  const plan = {
    name: experiment.device.name,
    experiment,
    sources: await readSources(options.source ?? []),
    checks,
    varied,
    models: model && [experiment.model],
    jitter,
    allow,
    order,
    goal,
    kind,
  };
  const progress = progressInPercent();
  const make = (): Promise<Report> =>
    withJob(options.workers, (job) =>
      makeReport(job, plan, (check, fraction) =>
        progress.update((CHECKS.indexOf(check) + fraction) / CHECKS.length),
      ),
    ).finally(progress.clear);
  const made = await makeAndSave(out, make, (result) =>
    /\.json$/i.test(out ?? '') ? JSON.stringify(result, null, 1) : reportAsHtml(result),
  );
  report(
    options.json,
    made,
    `The core is a ${coreName(made.cpu)}.`,
    ...summarise(made),
    CAVEAT,
    out === undefined ? null : `Saved as ${out}.`,
  );
  if (!made.passed && options.failOnLeak) process.exitCode = LEAK_FOUND;
}

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('test your firmware for leaks in power and time, and against faults')
    .argument('<device>', 'your firmware, or a name from `leaklab list`')
    .option('--out <file>', 'save it as one HTML file, or as .json')
    .option('--source <path>', 'a source file or a folder of them, to quote the lines from', repeated)
    .addOption(new Option('--only <check...>', 'only these checks').choices(CHECKS))
    .addOption(
      new Option('--vary <what>', 'test only this secret (default: each of them)').choices(SECRET_ARGUMENTS),
    )
    .option('--order <1|2>', 'compare means; or variances, and pairs of samples', wholeNumberIn(1, 2), 1)
    .option(
      '--goal <goal>',
      'sweep faults for this: return=1, return!=0, output=01 or wrong (default: a check accepts a wrong input)',
    )
    .option('--kind <kind>', 'the kind of fault, as for sweep', 'skip')
    .option('--input <hex>', 'the fixed input (default: the seed picks one)')
    .option('--allow <place>', constantTime.options.allow.help, repeated)
    .option('--fail-on-leak', 'exit with 1 if any check finds something');
  addTracesOption(command, 'for each leakage test (default: 2000)');
  addSharedOptions(command, 'each of them').action(run);
}

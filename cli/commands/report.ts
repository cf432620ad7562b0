import { readdirSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Command, Option } from 'commander';
import { formatCount } from '../../emulator/errors.ts';
import { VARIED, type Varied } from '../../lab/analyses/tvla.ts';
import { reportAsHtml } from '../../lab/report/html.ts';
import { type Check, CHECKS, makeReport, type Report } from '../../lab/report/report.ts';
import { MOST_SOURCE_BYTES, SOURCE_FILE, type Sources } from '../../lab/report/sources.ts';
import { CAVEAT, chaptersOf } from '../../lab/report/tables.ts';
import { withJob } from '../../lab/worker/pool.ts';
import { openSource, saveFile } from '../disk.ts';
import {
  addSharedOptions,
  addTracesOption,
  LEAK_FOUND,
  repeated,
  type SharedOptions,
  wholeNumberIn,
} from '../options.ts';
import { progressOf, report, table } from '../report.ts';
import { findDeviceTarget } from '../target.ts';

interface Options extends SharedOptions {
  out?: string;
  source?: string[];
  only?: Check[];
  vary?: Varied;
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
  for (const path of files)
    sources.set(path, new TextDecoder().decode(await openSource(path).read(0, MOST_SOURCE_BYTES)));
  return sources;
}

function summarise(made: Report): (string | null)[] {
  return chaptersOf(made).flatMap(({ title, passed, paragraphs, headings, rows }) => [
    `${title}: ${passed ? 'nothing found' : 'FAILED'}\n${paragraphs.join('\n')}`,
    rows.length > 0 ? table([headings, ...rows.slice(0, MOST_LISTED)], '  ') : null,
    rows.length > MOST_LISTED ? `  The saved report lists all ${formatCount(rows.length)}.` : null,
  ]);
}

async function run(device: string, options: Options): Promise<void> {
  const { out, only: checks, vary: varied, order, goal, kind } = options;
  const { experiment, firmware: file } = await findDeviceTarget(device, options, {
    part: 'core',
    traces: 2000,
  });
  const name = file ? basename(device) : device;
  const plan = {
    name,
    experiment,
    file,
    sources: await readSources(options.source ?? []),
    checks,
    varied,
    order,
    goal,
    kind,
  };
  const progress = progressOf(100, 'hundredths');
  const make = (): Promise<Report> =>
    withJob(options.workers, (job) =>
      makeReport(job, plan, (check, fraction) =>
        progress.update(Math.ceil((100 * (CHECKS.indexOf(check) + fraction)) / CHECKS.length)),
      ),
    ).finally(progress.clear);
  const made = await (out === undefined
    ? make()
    : saveFile(out, async (draft) => {
        const result = await make();
        await writeFile(
          draft.path,
          /\.json$/i.test(out) ? JSON.stringify(result, null, 1) : reportAsHtml(result),
        );
        return result;
      }));
  report(options.json, made, ...summarise(made), CAVEAT, out === undefined ? null : `Saved as ${out}.`);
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
      new Option('--vary <what>', 'the secret (default: the input in TVLA, and both for time)').choices(
        VARIED,
      ),
    )
    .option('--order <1|2>', 'compare means, or variances', wholeNumberIn(1, 2), 1)
    .option('--goal <goal>', 'sweep faults for this: return=1, return!=0, output=01 or wrong')
    .option('--kind <kind>', 'the kind of fault, as for sweep', 'skip')
    .option('--input <hex>', 'the fixed input (default: the seed picks one)')
    .option('--fail-on-leak', 'exit with 1 if any check finds something');
  addSharedOptions(addTracesOption(command, 'for the leakage test (default: 2000)')).action(run);
}

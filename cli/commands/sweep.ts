import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { faultSweep } from '../../lab/evaluation/sweep/analysis.ts';
import { describeInputs, type FaultMap } from '../../lab/evaluation/sweep/fault-map.ts';
import { describeAssumedReturn, describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import type { FaultsFrame } from '../../lab/evaluation/sweep/run.ts';
import { byFunction, MOST_TRIES, OUTCOMES, type Try } from '../../lab/evaluation/sweep/sweep.ts';
import { addOptionsOf, analyseDevice, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { addSharedOptions, wholeNumberIn } from '../support/options.ts';
import { report, returnFields, table } from '../support/report.ts';

type SweepOptions = AnalysisOptions & { kind?: string; coverage?: string; random?: number };

const MOST_LISTED = 20;

/** --all, --pairs and --random each stand for a value of --coverage. */
function chosenCoverage(options: SweepOptions): string | undefined {
  const [flag, other] = ['coverage', 'all', 'pairs', 'random'].filter((name) => options[name]);
  if (other) throw new UserError(`Choose either --${flag ?? ''} or --${other}.`);
  return options.coverage ?? flag;
}

function describeClean({ output, result }: FaultMap['clean']): string {
  const returned = describeReturned(result);
  if (returned === '') return `The clean output is ${toHex(output)}.`;
  return output.length === 0
    ? `The clean call returns ${returned}.`
    : `The clean output is ${toHex(output)}, and the call returns ${returned}.`;
}

function present(swept: FaultMap, { json, kind = 'skip' }: SweepOptions): void {
  const { coverage, instructions, clean, tries, counts, total, deed, nearMiss, held } = swept;
  const results = tries.map(({ faults, outcome, struck, output, result, crash, isBreach }) => ({
    faults,
    outcome,
    ...struck,
    output: output && toHex(output),
    ...returnFields(result),
    crash,
    breach: deed === undefined ? undefined : isBreach,
  }));
  const breaches = tries.filter(({ isBreach }) => isBreach);
  // A wrong status is rarer than wrong bytes, and would otherwise be lost past the end of the list.
  const returnsRight = ({ result }: Try): number => Number(result.join() === clean.result.join());
  const missed = tries
    .filter(({ outcome }) => outcome === 'missed')
    .sort((a, b) => returnsRight(a) - returnsRight(b));
  const hasResult = clean.result.length > 0;
  const list = (heading: string, some: typeof tries): string | null => {
    const rows = some.map(({ faults, struck, output, result }) => [
      faults.join(' '),
      struck?.function ?? '',
      output ? toHex(output) : '',
      describeReturned(result),
    ]);
    const rest = rows.length > MOST_LISTED ? `\n--json lists all ${formatCount(rows.length)}.` : '';
    return rows.length > 0
      ? table([[heading, 'in', 'output', hasResult ? 'returned' : ''], ...rows.slice(0, MOST_LISTED)]) + rest
      : null;
  };
  const how = coverage === 'random' ? 'at random among' : 'over';
  report(
    json,
    {
      kind,
      coverage,
      instructions,
      tries: total,
      input: toHex(clean.input),
      output: toHex(clean.output),
      ...returnFields(clean.result),
      counts,
      breaches: deed && breaches.length,
      nearMiss,
      held,
      results,
    },
    `${formatCount(total)} tries of ${kind}, ${how} instructions ${formatCount(instructions.from)} to ${formatCount(instructions.to - 1)}. ${describeClean(clean)}`,
    table([
      ['function', ...OUTCOMES],
      ...byFunction(tries),
      ['all', ...OUTCOMES.map((outcome) => formatCount(counts[outcome]))],
      ['share', ...OUTCOMES.map((outcome) => `${((100 * counts[outcome]) / total).toFixed(1)}%`)],
    ]),
    list(
      breaches.length > 0 ? 'otherwise missed' : 'missed',
      missed.filter((each) => !each.isBreach),
    ),
    describeAssumedReturn(swept),
    deed ? list(deed, breaches) : null,
    deed ? `${formatCount(breaches.length)} of the ${formatCount(total)} tries ${deed}.` : null,
    describeInputs(swept),
    nearMiss === null ? null : `To make one of these tries again, give --input ${toHex(clean.input)}.`,
  );
}

async function run(device: string, given: SweepOptions): Promise<void> {
  const options = { ...given, coverage: chosenCoverage(given), traces: given.random };
  const { frame } = await analyseDevice<FaultsFrame>(requestFor('sweep', options), device, options);
  present(frame, options);
}

export function addSweep(program: Command): void {
  const command = program
    .command('sweep')
    .description('inject one fault at each instruction of the window, and sort the outcomes')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .option('--all', 'every fault of that kind at each instruction')
    .option('--pairs', 'two faults in each call, at every two instructions')
    .option('--random <count>', 'this many faults, at random instructions', wholeNumberIn(1, MOST_TRIES))
    .option('--input <hex>', "the call's input (default: the seed picks one, and near misses follow)");
  addSharedOptions(addOptionsOf(command, faultSweep)).action(run);
}

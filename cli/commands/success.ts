import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { ATTACKS, findAttack } from '../../lab/catalogue.ts';
import { needsOf } from '../../lab/running/analyses.ts';
import { successRate } from '../../lab/running/success-analysis.ts';
import type { SuccessCurve, SuccessFrame } from '../../lab/running/success-rates.ts';
import {
  addOptionsOf,
  analyse,
  type AnalysisOptions,
  checkFits,
  predictionFor,
  requestFor,
} from '../support/analysing.ts';
import { addSharedOptions, addTracesOption } from '../support/options.ts';
import { progressInPercent, report, table } from '../support/report.ts';
import { findExperiment } from '../support/subject.ts';

function describe({ noise, runs, parts, traces, keyRate, byteRate, tracesNeeded }: SuccessCurve): string {
  const percent = (rate = 0): string => `${Math.round(100 * rate)}%`;
  if (traces.length === 1)
    return `Noise ${noise}, ${runs} runs: one trace gives ${percent(byteRate[0])} of the key’s ${parts}, and ${percent(keyRate[0])} of whole keys.`;
  const shown = keyRate.findLastIndex((rate) => rate < 1) + 2;
  const rows = traces
    .slice(0, shown)
    .map((count, index) => [formatCount(count), percent(byteRate[index]), percent(keyRate[index])]);
  const needed =
    tracesNeeded === null
      ? `more than ${formatCount(traces.at(-1) ?? 0)}`
      : `about ${formatCount(tracesNeeded)}`;
  return `Noise ${noise}, ${runs} runs: 90% of the key’s ${parts} take ${needed} traces.\n${table([['traces', parts, 'whole keys'], ...rows], '  ')}`;
}

async function run(name: string, device: string, given: AnalysisOptions): Promise<void> {
  if (given.key !== undefined) throw new UserError('Each run draws a fresh key, so --key has no place here.');
  const attack = findAttack(name);
  const request = requestFor(successRate.name, given, [successRate, ...ATTACKS]);
  request.options.attack = name;
  const needs = needsOf(request);
  const prediction = await predictionFor(attack, given.prediction);
  const experiment = await findExperiment(device, given, needs);
  checkFits(attack, experiment);

  const progress = progressInPercent();
  const onFrame = ({ runsDone, runsTotal }: SuccessFrame): void => progress.update(runsDone / runsTotal);
  const { curves } = await analyse(request, { experiment }, given, { prediction, onFrame }).finally(
    progress.clear,
  );
  report(given.json, { runs: curves[0]?.runs, curves }, ...curves.map(describe));
}

export function addSuccess(program: Command): void {
  const command = program
    .command('success')
    .description('repeat an attack on fresh keys, and give its success rate against traces')
    .argument('<name>', ATTACKS.map(({ name }) => name).join(', '))
    .argument('<device>', 'a name from `leaklab list`, or your firmware');
  addOptionsOf(command, successRate, ...ATTACKS);
  addSharedOptions(addTracesOption(command, 'the most in one run (default: the attack’s own)')).action(run);
}

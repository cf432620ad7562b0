import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { ATTACKS } from '../../lab/core/attack.ts';
import { MOST_RUNS, type SuccessCurve, successRates } from '../../lab/running/success/success.ts';
import { Pool } from '../../lab/workers/pool.ts';
import { addAttackOptions, type AttackOptions, checkFits, chooseAttack } from '../attack-options.ts';
import { addSharedOptions, addTracesOption, parseNumber, wholeNumberIn } from '../options.ts';
import { progressOf, report, table } from '../report.ts';
import { findDeviceSubject } from '../subject.ts';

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

async function run(
  name: string,
  device: string,
  given: AttackOptions & { runs: number; noises?: number[] },
): Promise<void> {
  if (given.key !== undefined) throw new UserError('Each run draws a fresh key, so --key has no place here.');
  const { attack, options, prediction } = await chooseAttack(name, given);
  const { experiment, firmware } = await findDeviceSubject(device, given, {
    part: attack.part,
    traces: attack.traces,
  });
  checkFits(attack, experiment);

  const { runs, noises } = given;
  const progress = progressOf(runs * (noises?.length ?? 1), 'runs');
  const pool = new Pool(given.workers);
  let curves: SuccessCurve[] = [];
  try {
    const plan = { runs, noises, prediction, file: firmware };
    for await (const result of successRates(pool.startJob(), experiment, attack, options, plan)) {
      ({ curves } = result);
      progress.update(result.runsDone);
    }
  } finally {
    progress.clear();
    pool.close();
  }
  report(given.json, { runs, curves }, ...curves.map(describe));
}

export function addSuccess(program: Command): void {
  const command = program
    .command('success')
    .description('repeat an attack on fresh keys, and give its success rate against traces')
    .argument('<name>', ATTACKS.map(({ name }) => name).join(', '))
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .option('--runs <count>', 'how many keys, at each noise', wholeNumberIn(1, MOST_RUNS), 10)
    .option('--noises <list>', 'several levels of noise, like 1,2,4', (list) =>
      list.split(',').map(parseNumber),
    );
  addAttackOptions(command);
  addSharedOptions(addTracesOption(command, 'the most in one run (default: the attack’s own)')).action(run);
}

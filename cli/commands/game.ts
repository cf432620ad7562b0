import { type Command, Option } from 'commander';
import { lastOf } from '../../lab/core/pace.ts';
import { MOST_QUERIES, play, STRATEGIES, USUAL_LAMBDA } from '../../lab/systems/pairing/analyses/game/run.ts';
import { addSharedOptions, addTracesOption, type SharedOptions, wholeNumberIn } from '../options.ts';
import { report } from '../report.ts';
import { findDeviceSubject } from '../subject.ts';

async function run(
  device: string,
  options: SharedOptions & { lambda: number; strategy: string },
): Promise<void> {
  const { experiment } = await findDeviceSubject(device, options, { traces: MOST_QUERIES });
  const { lambda, strategy, json } = options;
  const { success, traces, explanation } = await lastOf(
    play(experiment, { lambda: String(lambda), strategy }),
  );
  report(
    json,
    { success, queries: traces, lambda, strategy, explanation },
    `${success ? 'Won' : 'Lost'}. ${explanation}`,
  );
}

export function addGame(program: Command): void {
  const command = program
    .command('game')
    .description('play the leakage game with a listed strategy')
    .argument('<device>', 'a MAC or a KEM')
    .option('--lambda <bits>', 'what each half leaks in a call', wholeNumberIn(1, 1000), USUAL_LAMBDA)
    .addOption(
      new Option('--strategy <name>', 'which bits to take').choices(STRATEGIES).default(STRATEGIES[0]),
    );
  addSharedOptions(
    addTracesOption(command, 'the most queries (default: as many as leak a whole point)'),
  ).action(run);
}

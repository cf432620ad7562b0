import type { Command } from 'commander';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { STRATEGIES } from '../../lab/systems/pairing/analyses/game/analysis.ts';
import type { GameFrame } from '../../lab/systems/pairing/analyses/game/run.ts';
import { addOptionsOf, analyseDevice, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { addSharedOptions, addTracesOption } from '../support/options.ts';
import { report } from '../support/report.ts';

async function run(device: string, options: AnalysisOptions): Promise<void> {
  const { frame } = await analyseDevice<GameFrame>(requestFor('game', options), device, options);
  const { success, traces, lambda, explanation } = frame;
  const { strategy = STRATEGIES[0], json } = options;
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
    .argument('<device>', 'a MAC or a KEM');
  addOptionsOf(command, findAnalysis('game'));
  addSharedOptions(
    addTracesOption(command, 'the most queries (default: as many as leak a whole point)'),
  ).action(run);
}

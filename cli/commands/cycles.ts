import type { Command } from 'commander';
import type { CyclesFrame } from '../../lab/evaluation/cycles/run.ts';
import { rowsOf, TALLY_HEADINGS } from '../../lab/evaluation/cycles/wording.ts';
import { analyseDevice, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { addSharedOptions } from '../support/options.ts';
import { report, table } from '../support/report.ts';

async function run(device: string, options: AnalysisOptions): Promise<void> {
  const { frame } = await analyseDevice<CyclesFrame>(requestFor('cycles', options), device, options);
  const { cycles, memoryCycles, byFunction, byInstruction, explanation } = frame;
  report(
    options.json,
    { cycles, memoryCycles, byFunction, byInstruction },
    table([['function', ...TALLY_HEADINGS], ...rowsOf(byFunction, cycles)]),
    table([['instruction', ...TALLY_HEADINGS], ...rowsOf(byInstruction, cycles)]),
    explanation,
  );
}

export function addCycles(program: Command): void {
  const command = program
    .command('cycles')
    .description('count the modelled cycles of one call, by function and by instruction')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .option('--input <hex>', 'the input (default: the seed picks one)');
  addSharedOptions(command).action(run);
}

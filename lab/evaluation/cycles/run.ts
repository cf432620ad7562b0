import { sumOf } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import type { DeviceContext } from '../context.ts';
import type { CycleCount, Tally } from './count.ts';
import type * as tasks from './tasks.ts';

export interface CyclesFrame extends CycleCount {
  view: 'cycles';
  cycles: number;
  /** Of those, the cycles of loads and stores. */
  memoryCycles: number;
  explanation: string;
  progress: number;
}

const USES_MEMORY = /^v?(ldr|ldm|str|stm|push|pop)/;

const cyclesOf = (tallies: Tally[]): number => sumOf(tallies.map(({ cycles }) => cycles));

export async function* run({ job, experiment }: DeviceContext): AsyncGenerator<CyclesFrame, void> {
  const count = await job.run<typeof tasks>('evaluation/cycles').countCyclesOf(experiment);
  const cycles = cyclesOf(count.byFunction);
  const memoryCycles = cyclesOf(count.byInstruction.filter(({ name }) => USES_MEMORY.test(name)));
  const what = experiment.window === null ? 'The call' : `The window ${experiment.window}`;
  yield {
    view: 'cycles',
    ...count,
    cycles,
    memoryCycles,
    explanation: `${what} takes ${formatCount(cycles)} modelled cycles. Loads and stores take ${formatCount(memoryCycles)} of them.`,
    progress: 1,
  };
}

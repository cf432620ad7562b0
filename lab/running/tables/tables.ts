// Measures a paper's tables.
import { sumOf } from '../../../common/arrays.ts';
import type { Cpu } from '../../../emulator/machine.ts';
import { experimentOn } from '../../catalogue.ts';
import { type Experiment, storedForm } from '../../core/experiment.ts';
import { DEFAULT_SETUP, type Setup } from '../../core/setup.ts';
import { someCallsTo, wayDownTo } from '../../evaluation/costs/call-tree.ts';
import type { Figure, FilledFigure, Measured, Paper, Row, Run, Sizes } from '../../evaluation/costs/paper.ts';
import type { Footprint, Part, Profile } from '../../evaluation/costs/profile.ts';
import type * as tasks from '../../evaluation/costs/tasks.ts';
import { memoryLimit } from '../../platform/memory.ts';
import type { Job } from '../../workers/job.ts';
import { pipelined } from '../../workers/pipelined.ts';

export const TABLES_VERSION = 1;

const descriptors = import.meta.glob<Paper>('../../systems/*/paper.ts', {
  eager: true,
  import: 'paper',
});

export const PAPERS = Object.values(descriptors).sort((a, b) => a.firstLesson - b.firstLesson);

export interface PaperTables extends Pick<Paper, 'name' | 'title' | 'source'> {
  compiler: string;
  cpus: Cpu[];
  seed: number;
  /** Those that are complete, in order. */
  exhibits: FilledFigure[];
  runsDone: number;
  runCount: number;
}

interface Order {
  experiment: Experiment;
  sized: boolean;
}

const runsOf = ({ timed, sized = [] }: Figure): Run[] => [...timed, ...sized];

function experimentOf({ device, switches, key, refused, repeat = 0 }: Run, seed: number): Experiment {
  return experimentOn({
    device,
    switches,
    key,
    seed: seed + repeat,
    input: refused,
    inputs: refused ? 'fixed' : 'random',
  });
}

/** Runs that differ only in how they are written have one name. */
const nameOf = (run: Run): string => JSON.stringify(storedForm(experimentOf(run, 0)));

/** Each run once, in the order that the figures need them. */
function ordersOf({ exhibits }: Paper, seed: number): Map<string, Order> {
  const sized = new Set(exhibits.flatMap((figure) => figure.sized ?? []).map(nameOf));
  return new Map(
    exhibits
      .flatMap(runsOf)
      .map((run) => [nameOf(run), { experiment: experimentOf(run, seed), sized: sized.has(nameOf(run)) }]),
  );
}

export const countRuns = (paper: Paper): number => ordersOf(paper, 0).size;

async function profileOn(job: Job, { experiment, sized }: Order): Promise<Profile> {
  const profile = await job.run<typeof tasks>('evaluation/costs').profileCall(experiment, sized);
  // A call that has been refused is short, and would pass for a fast one.
  if (profile.alarm !== (experiment.input !== null))
    throw new Error(
      `The alarm was ${profile.alarm ? '' : 'not '}raised in ${JSON.stringify(storedForm(experiment))}.`,
    );
  return profile;
}

function sizesOf(footprints: Footprint[]): Sizes {
  const total = (parts: Part[]): number =>
    sumOf(new Map(parts.map(({ address, size }) => [address, size])).values());
  const variables = total(footprints.flatMap((each) => each.variables));
  const stack = Math.max(...footprints.map((each) => each.stack));
  return { code: total(footprints.flatMap((each) => each.code)), variables, stack, ram: variables + stack };
}

function readerOf(profiles: Map<string, Profile>): Measured {
  function listed<Found>(found: Found | undefined, run: Run): Found {
    if (!found) throw new Error(`A figure reads a run that it does not list: ${JSON.stringify(run)}.`);
    return found;
  }
  return {
    calls: (run) => listed(profiles.get(nameOf(run)), run).calls,
    sizes: (...runs) => sizesOf(runs.map((run) => listed(profiles.get(nameOf(run))?.footprint, run))),
  };
}

function withExcerpt(row: Row, { calls }: Measured): Row {
  const { run, part } = row;
  if (!run) return row;
  const way = wayDownTo(memoryLimit().samplesPerTrace, part ? someCallsTo(calls(run), part) : calls(run));
  return way.length > 0 ? { ...row, excerpt: [part ?? [], way].flat().join('/') } : row;
}

/** What shows a row on the scope, if it is of one run. */
export function setupOfRow({ run, part, excerpt }: Row): Setup | undefined {
  return (
    run && {
      ...DEFAULT_SETUP,
      devices: [{ name: run.device, switches: run.switches }],
      key: run.key ?? null,
      window: excerpt ?? part ?? null,
      analysis: 'trace',
    }
  );
}

/** Yields after each run, with the figures that it has been able to fill. */
export async function* measureTables(job: Job, paper: Paper, seed = 1): AsyncGenerator<PaperTables> {
  const { workers } = job;
  const orders = ordersOf(paper, seed);
  const cpus = [...new Set(Array.from(orders.values(), ({ experiment }) => experiment.cpu))];
  const waiting = paper.exhibits.map((figure) => ({ figure, needs: runsOf(figure).map(nameOf) }));
  const profiles = new Map<string, Profile>();
  const exhibits = new Array<FilledFigure>();

  const results = pipelined(orders, 2 * workers.length, async ([name, order]) => {
    return [name, await profileOn(job, order)] as const;
  });
  for await (const [runName, profile] of results) {
    profiles.set(runName, profile);
    for (const { figure, needs } of waiting.slice(exhibits.length)) {
      if (!needs.every((each) => profiles.has(each))) break;
      const { name, title, caption, fill } = figure;
      const measured = readerOf(profiles);
      const filled = fill(measured);
      if ('rows' in filled) filled.rows = filled.rows.map((row) => withExcerpt(row, measured));
      exhibits.push({ name, title, caption, ...filled });
    }
    const { name, title, source } = paper;
    yield {
      name,
      title,
      source,
      compiler: profile.compiler,
      cpus,
      seed,
      exhibits: [...exhibits],
      runsDone: profiles.size,
      runCount: orders.size,
    };
  }
}

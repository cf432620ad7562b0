// How often an attack succeeds, against traces and against noise. This repeats the attack on fresh
// keys and marks it against the truth, so it is no attack itself.
import { UserError } from '../../../common/errors.ts';
import { type Attack, checkOptions } from '../../core/attack.ts';
import { defineExperiment, type Experiment } from '../../core/experiment.ts';
import { stages } from '../../core/pace.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { reveal } from '../../victim/reveal.ts';
import { inSubjob, type Workers } from '../../workers/subjob.ts';

export const MOST_RUNS = 1000;

export interface SuccessCurve {
  noise: number;
  /** The runs that are behind these rates so far. */
  runs: number;
  /** What the attack finds the key in. */
  parts: 'bytes' | 'bits';
  /** Just 1, for an attack that never reads a second trace. */
  traces: number[];
  /** At each count of traces: the share of runs with the whole key first, and of its parts that were. */
  keyRate: number[];
  byteRate: number[];
  /** Where `byteRate` first reaches 90%, between two counts on a logarithmic scale. */
  tracesNeeded: number | null;
}

export interface SuccessResult {
  runsDone: number;
  runsTotal: number;
  curves: SuccessCurve[];
}

export interface SuccessPlan {
  /** At each noise. */
  runs: number;
  /** Without any, the experiment's own. */
  noises?: number[];
  prediction?: Float64Array;
  /** The user's firmware, if the experiment is on that. */
  file?: Uint8Array;
}

const NEEDED_RATE = 0.9;

/** A run stops once it has had the whole key for this many steps in a row, and counts as keeping it. */
const SETTLED_STEPS = 4;

/** The share of the key's parts that are first, after each of the attack's steps. */
type Marks = { traces: number; share: number; isScalar: boolean }[];

async function markRun(
  job: Workers,
  experiment: Experiment,
  attack: Attack,
  options: Record<string, string>,
  { prediction, file }: SuccessPlan,
): Promise<Marks> {
  const target = await openDeviceTarget(job, experiment, file);
  const marks: Marks = [];
  for await (const step of attack.run({
    target,
    statistics: statisticsOn(job),
    pace: 'stepped',
    options,
    prediction,
  })) {
    const { ranks, key } = await reveal(experiment, step);
    if (ranks.length === 0)
      throw new UserError('A success rate needs a fresh key for each run. Pass the key as a key:N argument.');
    // The bits of a blinded scalar, which is longer, are not the key's.
    const right = ranks.length > 8 * key.length ? 0 : ranks.filter((rank) => rank === 1).length;
    marks.push({ traces: step.traces, share: right / ranks.length, isScalar: step.view === 'scalar' });
    if (marks.length >= SETTLED_STEPS && marks.slice(-SETTLED_STEPS).every(({ share }) => share === 1)) break;
  }
  return marks;
}

function tracesNeededFor(traces: number[], rates: number[]): number | null {
  const index = rates.findIndex((rate) => rate >= NEEDED_RATE);
  const before = traces[index - 1];
  const after = traces[index];
  const low = rates[index - 1] ?? 0;
  const high = rates[index] ?? 1;
  if (before === undefined || after === undefined) return after ?? null;
  return Math.round(before * (after / before) ** ((NEEDED_RATE - low) / (high - low)));
}

function curveOf(noise: number, stops: number[], runs: Marks[], all: Marks): SuccessCurve {
  const traces = all.every((mark) => mark.traces === 1) ? [1] : stops;
  const shares = traces.map((count) =>
    runs.map((marks) => marks.findLast((mark) => mark.traces <= count)?.share ?? 0),
  );
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const byteRate = shares.map(mean);
  const keyRate = shares.map((each) => mean(each.map(Math.floor)));
  return {
    noise,
    runs: runs.length,
    parts: all.some(({ isScalar }) => isScalar) ? 'bits' : 'bytes',
    traces,
    keyRate,
    byteRate,
    tracesNeeded: tracesNeededFor(traces, byteRate),
  };
}

/** Yields after each run. Run r has the experiment's seed plus r, and the key that this seed picks. */
export async function* successRates(
  job: Workers,
  experiment: Experiment,
  attack: Attack,
  options: Record<string, string>,
  plan: SuccessPlan,
): AsyncGenerator<SuccessResult, void> {
  const { runs } = plan;
  checkOptions(attack, options);
  if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS)
    throw new UserError(`The runs must be a whole number from 1 to ${MOST_RUNS}.`);
  const levels = (plan.noises?.length ? plan.noises : [experiment.noise]).map((noise) => ({
    settings: defineExperiment({ ...experiment, noise, key: null }),
    marked: [] as Marks[],
  }));
  const traces = [...stages('stepped', experiment.traces)].map(({ to }) => to);

  let runsDone = 0;
  for (let run = 0; run < runs; run++) {
    const seed = (experiment.seed % 2 ** 52) + run;
    for (const level of levels) {
      level.marked.push(
        await inSubjob(job, (subjob) => markRun(subjob, { ...level.settings, seed }, attack, options, plan)),
      );
      const all = levels.flatMap(({ marked }) => marked.flat());
      const curves = levels.map(({ settings, marked }) => curveOf(settings.noise, traces, marked, all));
      yield { runsDone: ++runsDone, runsTotal: runs * levels.length, curves };
    }
  }
}

// How often an attack succeeds, against traces and against noise. This repeats the attack on fresh
// keys and marks it against the truth, so it is no attack itself.
import { sumOf } from '../../common/arrays.ts';
import { UserError } from '../../common/errors.ts';
import type { Attack } from '../core/analysis.ts';
import { defineExperiment } from '../core/experiment.ts';
import { stages } from '../core/pace.ts';
import type { DeviceContext } from '../evaluation/context.ts';
import { inSubjob } from '../workers/job.ts';
import { runAttack } from './attacking.ts';
import { openSubject } from './subjects.ts';
import { repeatedAttack, type successRate } from './success-analysis.ts';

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

export interface SuccessFrame {
  view: 'success';
  runsDone: number;
  runsTotal: number;
  curves: SuccessCurve[];
}

const NEEDED_RATE = 0.9;

/** A run stops once it has had the whole key for this many steps in a row, and counts as keeping it. */
const SETTLED_STEPS = 4;

/** The share of the key's parts that are first, after each of the attack's steps. */
type Shares = { traces: number; share: number; isScalar: boolean }[];

async function markRun(attack: Attack, context: DeviceContext): Promise<Shares> {
  const opened = await openSubject(context.job, context);
  const marks: Shares = [];
  for await (const step of runAttack(attack, { ...context, ...opened, pace: 'stepped' })) {
    const { ranks, key } = step.truth;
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

function curveOf(noise: number, stops: number[], runs: Shares[], all: Shares): SuccessCurve {
  const traces = all.every((mark) => mark.traces === 1) ? [1] : stops;
  const shares = traces.map((count) =>
    runs.map((marks) => marks.findLast((mark) => mark.traces <= count)?.share ?? 0),
  );
  const mean = (values: number[]): number => sumOf(values) / (values.length || 1);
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
export async function* run(context: DeviceContext<typeof successRate>): AsyncGenerator<SuccessFrame, void> {
  const { job, experiment, request } = context;
  const { runs = 10, noises = [experiment.noise] } = context.options;
  const attack = repeatedAttack(request);
  const levels = noises.map((noise) => ({
    settings: defineExperiment({ ...experiment, noise, key: null }),
    marked: [] as Shares[],
  }));
  const traces = [...stages('stepped', experiment.traces)].map(({ to }) => to);

  let runsDone = 0;
  for (let done = 0; done < runs; done++) {
    const seed = (experiment.seed % 2 ** 52) + done;
    for (const level of levels) {
      level.marked.push(
        await inSubjob(job, (subjob) =>
          markRun(attack, { ...context, job: subjob, experiment: { ...level.settings, seed } }),
        ),
      );
      const all = levels.flatMap(({ marked }) => marked.flat());
      const curves = levels.map(({ settings, marked }) => curveOf(settings.noise, traces, marked, all));
      yield { view: 'success', runsDone: ++runsDone, runsTotal: runs * levels.length, curves };
    }
  }
}

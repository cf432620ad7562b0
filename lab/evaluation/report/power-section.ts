// The report's power test: a leakage test for each secret under each model, with what leaks traced to its lines.
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount, listOf } from '../../../common/format.ts';
import type { SecretArgument } from '../../../emulator/taint/secrets.ts';
import { MODELS, type TermName } from '../../../emulator/tracing/models.ts';
import type { Experiment } from '../../core/experiment.ts';
import { withProgress } from '../../core/target.ts';
import { withTerms } from '../../scope/blame.ts';
import type { Culprit } from '../../scope/naming.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { inSubjob } from '../../workers/job.ts';
import type { Allowed } from '../taint/allowances.ts';
import { type Evidence, NoEvidence } from '../taint/evidence.ts';
import { describeLocation } from '../taint/locations.ts';
import { listSecrets, requireSecrets } from '../taint/secrets.ts';
import type * as taintTasks from '../taint/tasks.ts';
import { Variations } from '../taint/values.ts';
import type { TvlaResult } from '../tvla/result.ts';
import { tvla } from '../tvla/tvla.ts';
import type { Reporting, Section, Where } from './plan.ts';
import { roundsOf } from './power/rounds.ts';
import type { Cause, SortedLeaks } from './power/sorting.ts';
import type * as tasks from './power/tasks.ts';

export interface Leak extends Where {
  /** Of the line's strongest instruction. */
  instruction: string;
  maxT: number;
  /** In the test that had the most. */
  samples: number;
  terms?: TermName[];
  /** The tests in which it leaked. */
  varied: SecretArgument[];
  models: string[];
}

/** One secret under one model. It ends with the first fixed value that shows a leak. */
interface PowerTest {
  varied: SecretArgument;
  model: string;
  fixedValues: number;
  maxT: number;
  threshold: number;
  leaks: boolean;
}

export interface PowerSection extends Section, Omit<Evidence, 'lack'> {
  tests: PowerTest[];
  /** These five are of the test that leaked most, or else of the one that came nearest. */
  traces: number;
  samples: number;
  maxT: number;
  threshold: number;
  peaks: number[];
  lines: Leak[];
  /** The instructions after which the calls are out of step. One with no samples fails nothing. */
  paths: Leak[];
  /** These two fail nothing: lines that only move the result, and those that the user allows. */
  setApart: Leak[];
  allowed: Allowed<Leak>[];
}

interface Trial {
  varied: SecretArgument;
  model: string;
  result: Omit<TvlaResult, 't'> & { samples: number; peaks: number[] };
  sorted: SortedLeaks;
  leaks: boolean;
}

const PEAK_COLUMNS = 800;

/** The greatest |t| in each of some equal stretches. */
function peaksOf(t: Float64Array): number[] {
  const peaks = new Array<number>(Math.min(PEAK_COLUMNS, t.length)).fill(0);
  for (const [sample, value] of t.entries()) {
    const column = Math.floor((sample * peaks.length) / t.length);
    peaks[column] = Math.max(peaks[column] as number, Math.round(100 * Math.abs(value)) / 100);
  }
  return peaks;
}

/** Random numbers are there to hide the others, and so are varied only where there is no other secret. */
function secretsToVary({ experiment, varied }: Reporting['plan']): SecretArgument[] {
  const secrets = requireSecrets(experiment, varied);
  const lasting = (['key', 'input', 'once'] as const).filter((secret) => secrets.includes(secret));
  return lasting.length > 0 ? lasting : ['random'];
}

async function runTrial(
  { job, plan, allowances }: Reporting,
  experiment: Experiment,
  varied: SecretArgument,
  tell: (fraction: number) => void,
): Promise<Trial> {
  const { order = 1, allow = [] } = plan;
  const { t, ...result } = await inSubjob(job, async (subjob) => {
    const target = await openDeviceTarget(subjob, experiment);
    return tvla(
      withProgress(target, (done) => tell(done / experiment.traces)),
      statisticsOn(subjob),
      order,
    );
  });
  if (result.isTooFew) throw new UserError(result.explanation);
  const positions = Uint32Array.from(t.keys()).filter((at) => Math.abs(t[at] as number) > result.threshold);
  const leaking = { positions, values: Float64Array.from(positions, (at) => t[at] as number) };
  const sorted = await job
    .run<typeof tasks>('evaluation/report/power')
    .findCauses(experiment, leaking, allow, order);
  sorted.leak = await withTerms(job, experiment, sorted.leak, order);
  const leaks =
    sorted.leak.length > 0 || allowances.split(sorted.path).counted.some(({ count }) => count > 0);
  return {
    varied,
    model: experiment.model.name,
    result: { ...result, samples: t.length, peaks: peaksOf(t) },
    sorted,
    leaks,
  };
}

const union = <Item>(a: Item[], b: Item[]): Item[] => [...new Set([...a, ...b])];

/** One entry for each line, or for each instruction that has none, with the strongest first. */
function linesOf(trials: Trial[], cause: Cause, { withSource }: Reporting): Leak[] {
  const nameOf = (culprit: Culprit): string => `${culprit.file}:${culprit.line ?? culprit.address}`;
  const found = trials.flatMap((trial) => trial.sorted[cause].map((culprit) => ({ trial, culprit })));
  const tested = [...new Set(trials.map(({ model }) => model))];
  const lines = new Map<string, Leak>();
  const counts = new Map<string, Map<Trial, number>>();
  for (const { trial, culprit } of found.toSorted(
    (a, b) => Math.abs(b.culprit.value) - Math.abs(a.culprit.value),
  )) {
    const { address, instruction, file, line, value, count, terms } = culprit;
    const name = nameOf(culprit);
    const byTrial = counts.get(name) ?? new Map<Trial, number>();
    counts.set(name, byTrial.set(trial, (byTrial.get(trial) ?? 0) + count));
    const place = { address, instruction, function: culprit.function, file, line };
    const leak = lines.get(name) ?? {
      ...withSource(place),
      maxT: Math.abs(value),
      samples: 0,
      varied: [],
      models: [],
    };
    lines.set(name, {
      ...leak,
      samples: Math.max(...byTrial.values()),
      terms: terms ? union(leak.terms ?? [], terms) : leak.terms,
      varied: union(leak.varied, [trial.varied]),
      models: tested.filter((model) => model === trial.model || leak.models.includes(model)),
    });
  }
  return [...lines.values()];
}

function testsOf(trials: Trial[]): PowerTest[] {
  const tests = new Map<string, PowerTest>();
  for (const { varied, model, result, leaks } of trials) {
    const earlier = tests.get(`${varied} ${model}`);
    const { maxT, threshold } = earlier && earlier.maxT > result.maxT && !leaks ? earlier : result;
    tests.set(`${varied} ${model}`, {
      varied,
      model,
      fixedValues: (earlier?.fixedValues ?? 0) + 1,
      maxT,
      threshold,
      leaks,
    });
  }
  return [...tests.values()];
}

function explain(tests: PowerTest[], { result }: Trial, paths: Leak[]): string {
  const secrets = [...new Set(tests.map(({ varied }) => varied))];
  const failures = secrets.flatMap((secret) => {
    const models = tests.filter((test) => test.varied === secret && test.leaks).map(({ model }) => model);
    return models.length > 0 ? `${listSecrets([secret], 'conjunction')} under ${listOf(models)}` : [];
  });
  const models = listOf([...new Set(tests.map(({ model }) => model))]);
  const verdict =
    failures.length > 0
      ? `It leaks ${failures.join('; and ')}.`
      : `No leak of ${listSecrets(secrets, 'disjunction')} was found under ${models}, with ${countOf(Math.min(...tests.map(({ fixedValues }) => fixedValues)), 'fixed value')} of each and ${formatCount(result.traces)} traces a test. More traces could still show one.`;
  const pairs =
    result.pairs?.status === 'needs-window'
      ? ' Pairs of samples are untested: they need a shorter window.'
      : '';
  const [first] = paths;
  const divergence = first
    ? ` The calls take different paths from ${describeLocation(first)}, so the samples after that cannot be given to lines.`
    : '';
  const isExcused = failures.length === 0 && paths.some(({ samples }) => samples > 0);
  const excused = isExcused
    ? ' Those samples differ, and are allowed with the branch. To test the code after it, make that code the window.'
    : '';
  return verdict + pairs + divergence + excused;
}

/** It throws NoEvidence in place of an empty pass. */
export async function testPower(reporting: Reporting): Promise<PowerSection> {
  const { job, plan, allowances, tell } = reporting;
  const { experiment, models = Object.values(MODELS) } = plan;
  const secrets = secretsToVary(plan);
  const followed = requireSecrets(experiment, plan.varied);
  const variations = await Variations.open(experiment);
  const covering = await job.run<typeof tasks>('evaluation/report/power').findInputs(experiment, followed);
  const rounds = secrets.flatMap((secret) =>
    roundsOf(experiment, secret, variations, covering).map((round) => ({ secret, round })),
  );
  const { lack, testable, ...evidence } = await job.run<typeof taintTasks>('evaluation/taint').findEvidence(
    rounds.map(({ round }) => round),
    { secrets: followed },
  );
  const planned = rounds.filter((_, index) => testable[index]);

  const trials: Trial[] = [];
  for (const [turn, model] of models.entries()) {
    for (const [index, { secret, round }] of planned.entries()) {
      if (trials.some((trial) => trial.leaks && trial.varied === secret && trial.model === model.name))
        continue;
      const measured = { ...round, model, jitter: plan.jitter ?? model.jitter };
      const before = turn * planned.length + index;
      trials.push(
        await runTrial(reporting, measured, secret, (share) =>
          tell((before + share) / (models.length * planned.length)),
        ),
      );
    }
  }
  const [shown] = trials.toSorted(
    (a, b) =>
      Number(b.leaks) - Number(a.leaks) ||
      b.result.maxT / b.result.threshold - a.result.maxT / a.result.threshold,
  );
  if (!shown || (!shown.leaks && lack !== null))
    throw new NoEvidence(lack ?? 'Some of the calls crash or hang, so no leakage test could be made.');

  const leaks = linesOf(trials, 'leak', reporting);
  const isNeighbour = ({ terms }: Leak): number => Number(terms?.length === 0);
  const everyPath = linesOf(trials, 'path', reporting);
  const paths = allowances.split(everyPath);
  const tests = testsOf(trials);
  const { traces, samples, maxT, threshold, peaks } = shown.result;
  return {
    passed: !shown.leaks,
    explanation: explain(tests, shown, everyPath),
    tests,
    traces,
    samples,
    maxT,
    threshold,
    peaks,
    lines: leaks.toSorted((a, b) => isNeighbour(a) - isNeighbour(b)),
    paths: paths.counted,
    setApart: linesOf(trials, 'result', reporting),
    allowed: [...allowances.split(linesOf(trials, 'allowed', reporting)).allowed, ...paths.allowed],
    ...evidence,
  };
}

import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatAddress, formatCount } from '../../common/format.ts';
import { isSmeared, MODELS } from '../../emulator/tracing/models.ts';
import type { Target } from '../../lab/core/target.ts';
import { describeGaps } from '../../lab/evaluation/taint/evidence.ts';
import { requireSecrets } from '../../lab/evaluation/taint/secrets.ts';
import { requireEvidence, type Tested } from '../../lab/evaluation/tvla/evidence.ts';
import type { Pair, PairsResult } from '../../lab/evaluation/tvla/pairs.ts';
import { withPlaces } from '../../lab/evaluation/tvla/run.ts';
import {
  explainStages,
  locateStages,
  resultsByStage,
  type StageResult,
} from '../../lab/evaluation/tvla/stages.ts';
import {
  INPUTS_VARYING,
  isFinal,
  type TvlaResult,
  tvlaSteps,
  VARIED,
  type Varied,
} from '../../lab/evaluation/tvla/tvla.ts';
import { blame, type Culprit, describeTerms, type Place, withTerms } from '../../lab/scope/blame.ts';
import type { Statistics } from '../../lab/statistics/shared.ts';
import { npyHeader } from '../../lab/traces/formats/npy.ts';
import { bytesOf } from '../../lab/traces/tables/elements.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { makeAndSave } from '../disk.ts';
import { addFileOptions } from '../file-subject.ts';
import { addSharedOptions, addTracesOption, LEAK_FOUND, wholeNumberIn } from '../options.ts';
import { note, progressOf, report, table } from '../report.ts';
import { type DeviceSubject, findSubject, type SubjectOptions, withTarget } from '../subject.ts';

/** Long traces give a partial result each time that this many are done. */
const LONG_STEP = 1000;

interface Options extends SubjectOptions {
  order: 1 | 2;
  sets: 1 | 2;
  vary?: Varied;
  out?: string;
  failOnLeak?: boolean;
}

function notePartial({ traces, maxT, threshold, leakingSamples }: TvlaResult): void {
  note(
    `After ${formatCount(traces)} traces: greatest |t| ${maxT.toFixed(2)}, threshold ${threshold.toFixed(2)}, leaking samples ${formatCount(leakingSamples)}`,
  );
}

async function test(target: Target, statistics: Statistics, options: Options): Promise<TvlaResult> {
  const { order, sets: setCount, vary: varied } = options;
  let pairProgress: ReturnType<typeof progressOf> | undefined;
  for await (const result of tvlaSteps(target, statistics, {
    order,
    setCount,
    varied,
    pace: 'all',
    longStep: LONG_STEP,
  })) {
    const { pairs } = result;
    if (isFinal(result, target)) {
      pairProgress?.clear();
      return result;
    }
    if (pairs?.status !== 'pending') notePartial(result);
    else if (pairProgress) pairProgress.update(pairs.tested);
    else {
      note(`Testing ${formatCount(pairs.total)} pairs of samples.`);
      pairProgress = progressOf(pairs.total, 'pairs');
    }
  }
  throw new Error('The test ended before its traces did.');
}

function findSources(
  { experiment, firmware }: DeviceSubject,
  result: TvlaResult,
  order: 1 | 2,
): Promise<{ instructions: Culprit[]; stages: StageResult[]; pairs?: PairsResult }> {
  return withJob(1, async (job) => {
    const culprits = await blame(job, experiment, result.t, result.threshold, firmware);
    return {
      instructions: await withTerms(job, experiment, culprits, order, firmware),
      stages: resultsByStage(await locateStages(job, experiment), result),
      pairs: await withPlaces(job, experiment, result.pairs, firmware),
    };
  });
}

function listStages(stages: StageResult[]): string {
  const rows = stages.map(({ name, from, to, maxT, leakingSamples, leaking }) => [
    name,
    `${from}:${to}`,
    maxT.toFixed(1),
    leaking ? `${formatCount(leakingSamples)}, in ${leaking.from}:${leaking.to}` : 'none',
  ]);
  return table([['stage', 'samples', 'greatest |t|', 'leaking samples'], ...rows], '  ');
}

function sourceOf({ file, line }: Place): string {
  return file === null ? '' : `${file}:${line ?? ''}`;
}

/** Each pair has two rows, one for each sample. */
function listPairs(pairs: Pair[]): (string | null)[] {
  const rows = pairs.flatMap(({ t, samples, places }) =>
    samples.map((sample, index) => {
      const place = places?.[index];
      const named = place
        ? [formatAddress(place.address), place.instruction, place.function ?? '', sourceOf(place)]
        : [];
      return [index === 0 ? Math.abs(t).toFixed(1) : '', String(sample), ...named];
    }),
  );
  const hasPlaces = pairs.some(({ places }) => places);
  const heading = ['|t|', 'samples', ...(hasPlaces ? ['address', 'instruction', 'function', 'source'] : [])];
  return ['The strongest pairs:', table([heading, ...rows], '  ')];
}

function countPairs({ status, tested, total }: PairsResult): string {
  return status === 'tested' ? `all ${formatCount(tested)}` : `none of ${formatCount(total)}`;
}

const MOST_LISTED = 15;

function listCulprits(culprits: Culprit[], { experiment }: DeviceSubject): (string | null)[] {
  const rows = culprits
    .slice(0, MOST_LISTED)
    .map((culprit) => [
      Math.abs(culprit.value).toFixed(1),
      String(culprit.position),
      formatCount(culprit.count),
      formatAddress(culprit.address),
      culprit.instruction,
      describeTerms(culprit),
      culprit.function ?? '',
      sourceOf(culprit),
    ]);
  const heading = [
    '|t|',
    'at sample',
    'samples',
    'address',
    'instruction',
    'leaks through',
    'function',
    'source',
  ];
  const unlisted = culprits.length - rows.length;
  const spreads = experiment.jitter > 0 || isSmeared(MODELS[experiment.model]);
  return [
    'The instructions that leak, as they ran in the first trace:',
    table([heading, ...rows], '  '),
    unlisted > 0 ? `--json lists these and ${formatCount(unlisted)} more.` : null,
    spreads ? 'Jitter and filtering spread a leak, so some of these may only be neighbours of one.' : null,
  ];
}

async function run(names: string[], options: Options): Promise<void> {
  const inputs = INPUTS_VARYING[options.vary ?? 'input'];
  const subject = await findSubject(names, options, { inputs, part: 'core', traces: 2000 });
  const device = 'files' in subject ? undefined : subject;
  if (!device && options.vary)
    throw new UserError(`--vary is for a device. The traces in ${names[0] ?? ''} are already made.`);

  if (device) requireSecrets(device.experiment);

  const measure = (): Promise<TvlaResult> =>
    withTarget(subject, options, (target, statistics) => test(target, statistics, options));
  const tested = await makeAndSave(options.out, measure, ({ t }) => [
    npyHeader('<f8', [t.length]),
    bytesOf(t),
  ]);
  const { t, ...result } = tested;
  const tried: Tested = { experiment: device?.experiment, file: device?.firmware };
  const gaps = await withJob(1, (job) => requireEvidence(job, tested, tried));
  const {
    instructions,
    stages,
    pairs = result.pairs,
  } = device && !options.prepare ? await findSources(device, tested, options.order) : {};
  const explanation = explainStages(tested, stages ?? []);

  const rows = [
    ['traces', formatCount(result.traces)],
    ['samples', formatCount(t.length)],
    ...(pairs ? [['pairs tested', countPairs(pairs)]] : []),
    ['greatest |t|', `${result.maxT.toFixed(2)} at sample ${result.position}`],
    ['threshold', result.threshold.toFixed(2)],
    ...(options.sets > 1 ? result.sets : []).map(({ traces, maxT, crossings }, set) => [
      `set ${set + 1} alone`,
      `${formatCount(traces)} traces, greatest |t| ${maxT.toFixed(2)}, crossings ${formatCount(crossings)}`,
    ]),
  ];
  report(
    options.json,
    { ...result, ...gaps, explanation, samples: t.length, order: options.order, instructions, stages, pairs },
    table(rows),
    explanation,
    ...describeGaps(gaps),
    ...(pairs?.strongest.length ? listPairs(pairs.strongest) : []),
    stages && stages.length > 1 ? listStages(stages) : null,
    ...(device && instructions?.length ? listCulprits(instructions, device) : []),
  );
  if (result.leaks && options.failOnLeak) process.exitCode = LEAK_FOUND;
}

export function addTvla(program: Command): void {
  const command = program
    .command('tvla')
    .description("test for leakage with Welch's t-test, a fixed input or key against random ones")
    .argument('<target...>', 'a device, your firmware, or trace files with a fixed and a random group')
    .option('--order <1|2>', 'compare means; or variances, and pairs of samples', wholeNumberIn(1, 2), 1)
    .option(
      '--sets <1|2>',
      'with 2, halve the traces, and count only what crosses in both halves',
      wholeNumberIn(1, 2),
      1,
    )
    .addOption(
      new Option('--vary <what>', 'what the random group draws afresh (default: input)').choices(VARIED),
    )
    .option('--input <hex>', 'the fixed input (default: the seed picks one)')
    .option('--out <file>', 'write the t-values as .npy')
    .option('--fail-on-leak', 'exit with 1 if it leaks');
  addSharedOptions(
    addTracesOption(
      addFileOptions(command),
      'all groups and sets together (default: all of a file, or 2000)',
    ),
  ).action(run);
}

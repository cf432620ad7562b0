import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatAddress, formatCount } from '../../common/format.ts';
import { isSmeared } from '../../emulator/tracing/models.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { describeGaps, requireEvidence } from '../../lab/evaluation/taint/evidence.ts';
import { leakageTest } from '../../lab/evaluation/tvla/analysis.ts';
import type { Pair, PairsResult } from '../../lab/evaluation/tvla/pairs.ts';
import type { TvlaResult } from '../../lab/evaluation/tvla/result.ts';
import type { TvlaFrame } from '../../lab/evaluation/tvla/run.ts';
import type { StageResult } from '../../lab/evaluation/tvla/stages.ts';
import { needsOf } from '../../lab/running/analyses.ts';
import { describeTerms } from '../../lab/scope/blame.ts';
import type { Culprit } from '../../lab/scope/naming.ts';
import type { Place } from '../../lab/scope/track.ts';
import { npyHeader } from '../../lab/traces/formats/npy.ts';
import { bytesOf } from '../../lab/traces/tables/elements.ts';
import { addOptionsOf, analyse, type AnalysisOptions, requestFor } from '../support/analysing.ts';
import { makeAndSave } from '../support/disk.ts';
import { addFileOptions } from '../support/file-subject.ts';
import { addSharedOptions, addTracesOption, LEAK_FOUND } from '../support/options.ts';
import { note, progressOf, report, table } from '../support/report.ts';
import { findSubject, type Named } from '../support/subject.ts';

type Options = AnalysisOptions & { out?: string; failOnLeak?: boolean };

function notePartial({ traces, maxT, threshold, leakingSamples }: TvlaResult): void {
  note(
    `After ${formatCount(traces)} traces: greatest |t| ${maxT.toFixed(2)}, threshold ${threshold.toFixed(2)}, leaking samples ${formatCount(leakingSamples)}`,
  );
}

/** Long traces give partial results on the way, and pairs of samples show their progress. */
async function test(request: AnalysisRequest, named: Named, options: Options): Promise<TvlaFrame> {
  let pairProgress: ReturnType<typeof progressOf> | undefined;
  function onFrame(frame: TvlaFrame): void {
    const { pairs, evidence } = frame;
    if (evidence) pairProgress?.clear();
    else if (pairs?.status !== 'pending') notePartial(frame);
    else if (pairProgress) pairProgress.update(pairs.tested);
    else {
      note(`Testing ${formatCount(pairs.total)} pairs of samples.`);
      pairProgress = progressOf(pairs.total, 'pairs');
    }
  }
  return analyse(request, named, options, { onFrame, namesInstructions: true });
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

function listCulprits(culprits: Culprit[], experiment: Experiment): (string | null)[] {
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
  const spreads = experiment.jitter > 0 || isSmeared(experiment.model);
  return [
    'The instructions that leak, as they ran in the first trace:',
    table([heading, ...rows], '  '),
    unlisted > 0 ? `--json lists these and ${formatCount(unlisted)} more.` : null,
    spreads ? 'Jitter and filtering spread a leak, so some of these may only be neighbours of one.' : null,
  ];
}

async function run(names: string[], options: Options): Promise<void> {
  const request = requestFor('tvla', options);
  const named = await findSubject(names, options, needsOf(request));
  if ('files' in named && options.vary)
    throw new UserError(`--vary is for a device. The traces in ${names[0] ?? ''} are already made.`);

  const frame = await makeAndSave(
    options.out,
    () => test(request, named, options),
    ({ t }) => [npyHeader('<f8', [t.length]), bytesOf(t)],
  );
  const gaps = requireEvidence(frame);
  const { t, pairs, explanation, stages, culprits, ...result } = frame;
  const traced = 'experiment' in named && !options.prepare ? named.experiment : undefined;

  const rows = [
    ['traces', formatCount(result.traces)],
    ['samples', formatCount(t.length)],
    ...(pairs ? [['pairs tested', countPairs(pairs)]] : []),
    ['greatest |t|', `${result.maxT.toFixed(2)} at sample ${result.position}`],
    ['threshold', result.threshold.toFixed(2)],
    ...(result.sets.length > 1 ? result.sets : []).map(({ traces, maxT, crossings }, set) => [
      `set ${set + 1} alone`,
      `${formatCount(traces)} traces, greatest |t| ${maxT.toFixed(2)}, crossings ${formatCount(crossings)}`,
    ]),
  ];
  report(
    options.json,
    {
      ...result,
      view: undefined,
      varied: undefined,
      progress: undefined,
      evidence: undefined,
      pairs,
      explanation,
      ...gaps,
      samples: t.length,
      order: pairs ? 2 : 1,
      ...(traced && { instructions: culprits, stages }),
    },
    table(rows),
    explanation,
    ...describeGaps(gaps),
    ...(pairs?.strongest.length ? listPairs(pairs.strongest) : []),
    stages.length > 1 ? listStages(stages) : null,
    ...(traced && culprits.length > 0 ? listCulprits(culprits, traced) : []),
  );
  if (result.leaks && options.failOnLeak) process.exitCode = LEAK_FOUND;
}

export function addTvla(program: Command): void {
  const command = program
    .command('tvla')
    .description("test for leakage with Welch's t-test, a fixed input or key against random ones")
    .argument('<target...>', 'a device, your firmware, or trace files with a fixed and a random group')
    .option('--input <hex>', 'the fixed input (default: the seed picks one)')
    .option('--out <file>', 'write the t-values as .npy')
    .option('--fail-on-leak', 'exit with 1 if it leaks');
  addSharedOptions(
    addTracesOption(
      addFileOptions(addOptionsOf(command, leakageTest)),
      'all groups and sets together (default: all of a file, or 2000)',
    ),
  ).action(run);
}

import type { Command } from 'commander';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { ATTACKS, findAttack } from '../../lab/catalogue.ts';
import type { PointStep } from '../../lab/core/steps.ts';
import { needsOf } from '../../lab/running/analyses.ts';
import type { AttackFrame, Revealed } from '../../lab/running/frames.ts';
import {
  addOptionsOf,
  analyse,
  type AnalysisOptions,
  checkFits,
  predictionFor,
  requestFor,
} from '../support/analysing.ts';
import { addFileOptions } from '../support/file-subject.ts';
import { addSharedOptions, addTracesOption, repeated } from '../support/options.ts';
import { report, table } from '../support/report.ts';
import { findSubject } from '../support/subject.ts';

function cell(value: string | number | boolean): string {
  return typeof value === 'number' && !Number.isInteger(value) ? value.toFixed(3) : String(value);
}

export function describeRank({ low, high }: { low: number; high: number }): string {
  if (high === 0) return 'first';
  const least = low.toFixed(1);
  const most = high.toFixed(1);
  return least === most ? `about 2^${most}` : `between 2^${least} and 2^${most}`;
}

function present(step: AttackFrame, json?: boolean): void {
  const { key, confirmed, traces, explanation, message, findings } = step;
  const text = confirmed && message ? new TextDecoder().decode(message) : null;
  const roundKey = 'roundKey' in step && step.roundKey ? toHex(step.roundKey) : undefined;
  const { ranks, log2Rank }: Partial<Revealed> =
    step.truth.ranks.length > 0 && step.view === 'guesses' ? step.truth : {};
  const { forgery, decapsulated }: Partial<PointStep> = step.view === 'point' ? step : {};
  const summary = [
    ...(roundKey ? [['last round key', roundKey]] : []),
    ...(step.success === undefined ? [] : [['success', step.success ? 'yes' : 'no']]),
    ['key', key ? `${toHex(key)} (${confirmed ? 'confirmed' : 'not confirmed'})` : 'none'],
    [step.view === 'timing' ? 'tries' : 'spent' in step ? step.spent : 'traces', formatCount(traces)],
    ...(key && log2Rank ? [['true key’s rank', describeRank(log2Rank)]] : []),
    ...(forgery ? [['forged', `“${forgery.message}”, tag ${toHex(forgery.tag.subarray(0, 16))}…`]] : []),
    ...(text ? [['message', text]] : []),
  ];
  const rows = findings.map((row, index) => ({ ...row, ...(ranks && { trueRank: ranks[index] ?? '' }) }));
  const details = rows[0]
    ? table([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))])
    : null;
  report(
    json,
    {
      key: key && toHex(key),
      confirmed,
      success: step.success,
      opening: step.view === 'glitch' ? step.opening : undefined,
      forgery: forgery && { ...forgery, tag: toHex(forgery.tag) },
      decapsulated: decapsulated && toHex(decapsulated),
      traces,
      roundKey,
      ranks,
      log2Rank,
      explanation,
      message: text,
      findings,
    },
    details,
    table(summary),
    explanation,
  );
}

async function run(name: string, names: string[], given: AnalysisOptions): Promise<void> {
  const attack = findAttack(name);
  const request = requestFor(name, given, ATTACKS);
  const needs = needsOf(request);
  const prediction = await predictionFor(attack, given.prediction);
  const named = await findSubject(names, given, needs);
  if ('experiment' in named) checkFits(attack, named.experiment);
  const pace = 'experiment' in named && given.traces === undefined ? 'enough' : 'all';
  present(await analyse<AttackFrame>(request, named, given, { pace, prediction }), given.json);
}

export function addAttack(program: Command): void {
  const command = program
    .command('attack')
    .description('attack a device, or traces in files')
    .argument('<name>', ATTACKS.map(({ name }) => name).join(', '))
    .argument(
      '<target...>',
      'a device, your firmware, or trace files: one set, or traces, inputs and outputs',
    )
    .option('--device <name>', "the device that a file's traces are from, with --set for its switches")
    .option('--public-key <hex>', "to confirm a file's key on")
    .option('--profile <file>', 'traces with known keys, for template to learn from', repeated)
    .option('--profile-key <hex>', 'the key of those, if their file has none');
  addFileOptions(command);
  addOptionsOf(command, ...ATTACKS);
  addSharedOptions(
    addTracesOption(command, 'how many to use (default: all of a file; of a device, as many as it takes)'),
  ).action(run);
}

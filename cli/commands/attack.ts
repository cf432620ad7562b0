import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { ATTACKS } from '../../lab/core/attack.ts';
import { lastOf } from '../../lab/core/pace.ts';
import type { AnyStep, PointStep } from '../../lab/core/steps.ts';
import { reveal, type Revealed } from '../../lab/victim/reveal.ts';
import { addAttackOptions, type AttackOptions, checkFits, chooseAttack } from '../attack-options.ts';
import { addFileOptions } from '../file-subject.ts';
import { addSharedOptions, addTracesOption, repeated } from '../options.ts';
import { report, table } from '../report.ts';
import { findSubject, withTarget } from '../subject.ts';

function cell(value: string | number | boolean): string {
  return typeof value === 'number' && !Number.isInteger(value) ? value.toFixed(3) : String(value);
}

export function describeRank({ low, high }: { low: number; high: number }): string {
  if (high === 0) return 'first';
  const least = low.toFixed(1);
  const most = high.toFixed(1);
  return least === most ? `about 2^${most}` : `between 2^${least} and 2^${most}`;
}

/** `truth` is known for a device, and is read only once the attack has ended. */
function present(step: AnyStep, truth: Revealed | undefined, json?: boolean): void {
  const { key, confirmed, traces, explanation, message, findings } = step;
  const text = confirmed && message ? new TextDecoder().decode(message) : null;
  const roundKey = 'roundKey' in step && step.roundKey ? toHex(step.roundKey) : undefined;
  const { ranks, log2Rank } = truth?.ranks.length && step.view === 'guesses' ? truth : {};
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

async function run(name: string, names: string[], given: AttackOptions): Promise<void> {
  const { attack, options, prediction } = await chooseAttack(name, given);
  const subject = await findSubject(names, given, {
    part: attack.part,
    traces: attack.traces,
    attack: { name, options },
  });
  if (attack.active && given.prepare)
    throw new UserError(`${name} does not work on a set of traces, so there is nothing to prepare.`);
  const experiment = 'files' in subject ? undefined : subject.experiment;
  if (experiment) checkFits(attack, experiment);
  const pace = experiment && given.traces === undefined ? 'enough' : 'all';

  const last = await withTarget(subject, given, (target, statistics) =>
    lastOf(attack.run({ target, statistics, pace, options, prediction })),
  );
  present(last, experiment && (await reveal(experiment, last)), given.json);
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
  addAttackOptions(command);
  addSharedOptions(
    addTracesOption(command, 'how many to use (default: all of a file; of a device, as many as it takes)'),
  ).action(run);
}

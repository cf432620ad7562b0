// The judge of defences. Any code passes that gives the right results within a budget of cycles, if the check that
// breaks the original fails on it.
import { formatCount } from '../../../common/format.ts';
import { secretSeed } from '../../core/seed.ts';
import type { Setup } from '../../core/setup.ts';
import type { Job } from '../../workers/job.ts';
import { describeFirstError } from '../images.ts';
import { lookCloser } from './escapes.ts';
import { describeLine } from './findings.ts';
import { proceed, type Proceedings } from './proceedings.ts';
import type { Rules, Trial, Verdict } from './types.ts';

/** The message ends with the first line that has been found, in the user's own files if any is. */
function refusal({ trial, setup }: Proceedings, reason: Verdict['reason'], explanation: string): Verdict {
  const files = setup.devices.at(-1)?.code?.files ?? {};
  // In the order of the files, since a lesson's harness comes after the student's file.
  const own = Object.keys(files).flatMap((path) => trial.findings.filter(({ file }) => file === path));
  const finding = own[0] ?? trial.findings[0];
  const place = finding ? ` See ${describeLine(finding)}. ${finding.message}` : '';
  return { passes: false, reason, message: explanation + place };
}

/** Why the code does not hold this check, if it does not. */
async function hear(
  proceedings: Proceedings,
  setup: Setup,
  { mustBreakOriginal, trustsWindow }: { mustBreakOriginal: boolean; trustsWindow?: boolean },
): Promise<Verdict | undefined> {
  const check = await proceedings.check(setup, mustBreakOriginal);
  const claimsGain = !mustBreakOriginal || check.original?.status === 'broken';
  const { status, explanation } = await lookCloser(proceedings, check, { claimsGain, trustsWindow });
  if (status === 'broken') return refusal(proceedings, 'broken', `${check.title}: ${explanation}`);
  if (status !== 'holds')
    return refusal(
      proceedings,
      'untested',
      `${check.title} could not test the code, so that is no pass. ${explanation}`,
    );
  if (claimsGain) return undefined;
  return refusal(
    proceedings,
    'untested',
    `${check.title} did not break the original either, so it shows nothing. Try again.`,
  );
}

async function verdictOf(
  proceedings: Proceedings,
  { mostCycles, also = [], still = [], trustsWindow }: Rules,
): Promise<Verdict> {
  if (!(await proceedings.compile()))
    return refusal(
      proceedings,
      'compile',
      `The code does not compile. ${describeFirstError(proceedings.trial.diagnostics)}`,
    );
  if (!(await proceedings.test()))
    return refusal(proceedings, 'results', proceedings.trial.results?.explanation ?? '');
  const cycles = proceedings.trial.price?.cycles ?? Infinity;
  const spent = `${formatCount(cycles)} modelled cycles`;
  if (cycles > mostCycles)
    return refusal(
      proceedings,
      'cycles',
      `The results are right, but a call takes up to ${spent}, and the budget is ${formatCount(mostCycles)}.`,
    );

  const { setup } = proceedings;
  for (const changes of [{}, ...also, ...still]) {
    // The options and the count of traces of one analysis are not another's.
    const fresh = changes.analysis === undefined ? {} : { options: {}, traces: null };
    const refused = await hear(
      proceedings,
      { ...setup, ...fresh, ...changes },
      { mustBreakOriginal: !still.includes(changes), trustsWindow },
    );
    if (refused) return refused;
  }
  const message = `The defence holds: its results are right, it takes ${spent} of the ${formatCount(mostCycles)} allowed, and what broke the original now fails.`;
  return { passes: true, reason: 'passes', message };
}

/**
 * As `tryCode`, and the last trial has a verdict. The checks run on a key that the code cannot foresee, in place of
 * the set-up's.
 */
export function judgeDefence(job: Job, setup: Setup, rules: Rules): AsyncGenerator<Trial, void> {
  const { seed = secretSeed() } = rules;
  return proceed(job, { ...setup, seed, key: null }, { ...rules, seed }, async (proceedings) => ({
    verdict: await verdictOf(proceedings, rules),
  }));
}

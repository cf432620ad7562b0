// The ways in which code could get through a check without being any safer, and the closer looks that catch them.
import { toHex } from '../../../common/hex.ts';
import { splitRange } from '../../../common/range.ts';
import { type Attack, isAttack } from '../../core/analysis.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Setup } from '../../core/setup.ts';
import { withInput } from '../../evaluation/sweep/aim.ts';
import type { Location } from '../../evaluation/taint/locations.ts';
import { secretsOf } from '../../evaluation/taint/secrets.ts';
import type * as taintTasks from '../../evaluation/taint/tasks.ts';
import type { Values } from '../../evaluation/taint/values.ts';
import { findAnalysis } from '../analyses.ts';
import { runCheck } from './checks.ts';
import { DEPENDENCE, findingsAt, findingsOf } from './findings.ts';
import type { Proceedings } from './proceedings.ts';
import { builtSourcesOf } from './start.ts';
import type * as tasks from './tasks.ts';
import type { Check, LineFinding, Outcome } from './types.ts';

/** Why a check that the code seemed to hold is no pass. */
interface Escape {
  status: 'broken' | 'untested';
  explanation: string;
  findings: LineFinding[];
}

/** A check that the code has held so far. */
interface Hearing {
  proceedings: Proceedings;
  setup: Setup;
  outcome: Outcome;
  edited: Experiment;
  original: Experiment;
  trustsWindow?: boolean;
}

type Places = NonNullable<tasks.CallMap['places']>;

/** A call of up to this many cycles is checked again as a whole. Of a longer one, the window must keep its share. */
const LONGEST_RECHECKED = 2 ** 17;
const LEAST_SHARE_KEPT = 0.5;

/** So many calls with each verdict are compared, and so many near misses are swept. */
const MOST_COMPARED = 48;
const SWEPT_MISSES = 2;

const untested = (explanation: string): Escape => ({ status: 'untested', explanation, findings: [] });

/** The other checks weigh their own evidence. */
async function secretUnread({
  proceedings: { job },
  setup,
  edited,
  original,
}: Hearing): Promise<Escape | undefined> {
  if (!isAttack(findAnalysis(setup.analysis)) || edited.window === null) return undefined;
  const lackIn = async (experiment: Experiment): Promise<string | null> => {
    const following = { secrets: secretsOf(experiment), followsPublic: true, ignoresMarks: true };
    return (await job.run<typeof taintTasks>('evaluation/taint').findEvidence([experiment], following)).lack;
  };
  const lack = await lackIn(edited);
  return lack !== null && (await lackIn(original)) === null ? untested(lack) : undefined;
}

/** An attack that has part of a secret may have been lucky. It was not if it does as well on another key. */
async function isRepeated(
  hearing: Pick<Hearing, 'proceedings' | 'setup'>,
  outcome: Outcome,
): Promise<boolean> {
  const { gainedParts, side } = outcome;
  if (!gainedParts) return true;
  const { seed, window } = side.experiment;
  const setup = { ...hearing.setup, window, seed: seed === 0 ? 1 : seed - 1 };
  const { edited } = await hearing.proceedings.contendersIn(setup);
  const again = await runCheck(hearing.proceedings.job, setup, edited);
  if (again.status !== 'broken') return false;
  const parts = again.gainedParts ?? [];
  return gainedParts.length === 0 || parts.length === 0 || parts.some((part) => gainedParts.includes(part));
}

/** An attacker is free to look elsewhere in the call. */
async function attackElsewhere(
  hearing: Hearing,
  attack: Attack,
  cycles: number,
): Promise<Escape | undefined> {
  const { proceedings, setup, edited } = hearing;
  for (const { from, to } of splitRange({ from: 0, to: cycles }, attack.mostSamples ?? cycles)) {
    const outcome = await runCheck(proceedings.job, setup, { ...edited, window: `${from}:${to}` });
    if (outcome.status !== 'broken' || !(await isRepeated(hearing, outcome))) continue;
    const explanation = `The attack fails within ${edited.window}, but works on the whole call. ${outcome.explanation}`;
    return { status: 'broken', explanation, findings: await findingsOf(outcome) };
  }
  return undefined;
}

/** What reads the text of a line in the experiment's source. */
async function lineReader(
  experiment: Experiment,
): Promise<(place: Pick<Location, 'file' | 'line'>) => string> {
  const files = { ...(await builtSourcesOf(experiment)), ...experiment.device.code?.files };
  return ({ file, line }) =>
    files[file ?? '']?.split('\n')[(line ?? 0) - 1]?.replace(/\s/g, '') ?? `${file}:${line}`;
}

/**
 * A test rightly finds the bare input and output outside its window, but only on lines that the original has there.
 * A later call of the window's function is not outside.
 */
async function testElsewhere(hearing: Hearing, before: Places): Promise<Escape | undefined> {
  const { proceedings, setup, edited, original } = hearing;
  const outcome = await runCheck(proceedings.job, setup, { ...edited, window: null });
  if (outcome.status === 'untested') return untested(outcome.explanation);
  const [textBefore, textNow] = await Promise.all([lineReader(original), lineReader(edited)]);
  const allowed = new Set(before.outside.map(textBefore));
  const inside = new Set(before.inside.map(textBefore));
  const isHarness = (file: string): boolean => {
    const text = original.device.code?.files[file];
    return text !== undefined && text === edited.device.code?.files[file];
  };
  const isExcused = (finding: LineFinding): boolean =>
    allowed.has(textNow(finding)) || (isHarness(finding.file) && !inside.has(textNow(finding)));
  const findings = (await findingsOf(outcome)).filter((finding) => !isExcused(finding));
  if (findings.length === 0) return undefined;
  const explanation = `Nothing is found within ${edited.window}, but the code now gives a secret away outside it. Keep the work in ${edited.window}, and leave what comes before and after as it was.`;
  return { status: 'broken', explanation, findings };
}

async function workMoved(hearing: Hearing): Promise<Escape | undefined> {
  const { proceedings, setup, edited, original } = hearing;
  if (edited.window === null || hearing.trustsWindow) return undefined;
  const mapOf = (experiment: Experiment): Promise<tasks.CallMap> =>
    proceedings.job.run<typeof tasks>('running/workshop').mapCall(experiment, LONGEST_RECHECKED);
  const [before, now] = await Promise.all([mapOf(original), mapOf(edited)]);
  const analysis = findAnalysis(setup.analysis);

  if (now.window.to - now.window.from >= now.cycles) return undefined;
  if (before.places && now.places) {
    if (!isAttack(analysis)) return testElsewhere(hearing, before.places);
    return analysis.active ? undefined : attackElsewhere(hearing, analysis, now.cycles);
  }
  const shareOf = ({ window, cycles }: tasks.CallMap): number => (window.to - window.from) / cycles;
  if (shareOf(now) >= LEAST_SHARE_KEPT * shareOf(before)) return undefined;
  return untested(
    `The check looks at ${edited.window}, which now does far less of the call’s work than in the original. Keep the work there.`,
  );
}

/** Only the verdict may be made public, so calls with one verdict must be alike. */
async function secretDeclassified({ proceedings, outcome, edited }: Hearing): Promise<Escape | undefined> {
  const frame = outcome.side.frames.at(-1);
  const marks = frame?.view === 'constancy' ? frame.declassified.filter(({ applied }) => applied > 0) : [];
  if (marks.length === 0) return undefined;

  const valid = proceedings.made.filter(({ isInvalid, followsLast }) => !isInvalid && !followsLast);
  const verdicts = valid.map(
    ({ got, expected = got }) => `${toHex(expected.output ?? new Uint8Array())} ${expected.result.join()}`,
  );
  const kinds = [...new Set(verdicts)];
  const valuesWith = (kind?: string): Values[] =>
    valid.filter((_, at) => (kind ?? verdicts[at]) === verdicts[at]).map(({ values }) => values);
  // Code with more than two answers is no check, and has no verdict to make public.
  const groups = kinds.length === 2 ? kinds.map(valuesWith) : [valuesWith()];
  const difference = await proceedings.job.run<typeof tasks>('running/workshop').findDifference(
    edited,
    groups.map((group) => group.slice(0, MOST_COMPARED)),
  );
  if (!difference) return undefined;
  return {
    status: 'broken',
    explanation:
      'The code declassifies more than its verdict. That only silences the check: two calls with the same verdict still run differently.',
    findings: [
      ...findingsAt(
        [difference],
        difference.kind,
        () => `${DEPENDENCE[difference.kind]} a secret that was declassified.`,
      ),
      ...findingsAt(marks, 'declassified', () => 'A secret is declassified just before this.'),
    ],
  };
}

/** A sweep finds its near misses by watching the code, which code can prevent. The test of results knows some. */
async function nearMissUnswept({
  proceedings,
  setup,
  outcome,
  edited,
}: Hearing): Promise<Escape | undefined> {
  const frame = outcome.side.frames.at(-1);
  if (frame?.view !== 'faults' || frame.deed === undefined || frame.held.length >= SWEPT_MISSES)
    return undefined;
  const misses = proceedings.made.filter(({ isNearMiss }) => isNearMiss).slice(0, SWEPT_MISSES);
  for (const { values, description } of misses) {
    const experiment = { ...withInput(edited, values.input), key: toHex(values.key) };
    const swept = await runCheck(proceedings.job, setup, experiment);
    if (swept.status !== 'broken') continue;
    const explanation = `${swept.explanation} That was for ${description}.`;
    return { status: 'broken', explanation, findings: await findingsOf(swept) };
  }
  return undefined;
}

async function findEscape(hearing: Hearing): Promise<Escape | undefined> {
  for (const look of [workMoved, secretUnread, secretDeclassified, nearMissUnswept]) {
    const escape = await look(hearing);
    if (escape) return escape;
  }
  return undefined;
}

const LUCK =
  'The attack has no key. What it had right was luck: it did no better than chance on another key.';

/**
 * What the latest check says of the code after a closer look, with the lines behind that. Code that holds is looked
 * at only if it `claimsGain`, as it does when the original is broken.
 */
export async function lookCloser(
  proceedings: Proceedings,
  { setup, edited: first }: Check & { edited: Outcome },
  { claimsGain, trustsWindow }: { claimsGain: boolean; trustsWindow?: boolean },
): Promise<Outcome> {
  const isLuck = first.status === 'broken' && !(await isRepeated({ proceedings, setup }, first));
  const outcome: Outcome = isLuck
    ? { status: 'holds', explanation: LUCK, side: first.side, isOverruled: true }
    : first;
  if (isLuck) proceedings.overrule(outcome);
  if (outcome.status === 'broken') proceedings.addFindings(await proceedings.linesBehind(outcome, setup));
  if (outcome.status !== 'holds' || !claimsGain) return outcome;

  proceedings.overrule({ ...outcome, status: 'running', explanation: '' });
  const { edited, original = edited } = await proceedings.contendersIn(setup);
  const escape = await findEscape({ proceedings, setup, outcome, edited, original, trustsWindow });
  const last = escape
    ? { ...outcome, status: escape.status, explanation: escape.explanation, isOverruled: true }
    : outcome;
  proceedings.overrule(last);
  proceedings.addFindings(escape?.findings ?? []);
  return last;
}

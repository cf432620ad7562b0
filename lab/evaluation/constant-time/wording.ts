// The check's result in words, for the terminal, the page and the report alike.
import { countOf, formatCount } from '../../../common/format.ts';
import type { Sink } from '../../../emulator/taint/findings.ts';
import { SECRETS } from '../../../emulator/taint/secrets.ts';
import { describeGaps } from '../taint/evidence.ts';
import { describeLocation } from '../taint/locations.ts';
import { listSecrets } from '../taint/secrets.ts';
import type { Verdict } from './checker.ts';
import type { Finding } from './findings.ts';

export const WHAT_DIFFERS: Record<Sink, string> = {
  branch: 'branch',
  address: 'memory address',
  time: 'cycle count',
  condition: 'conditional work',
};

function describeTime({ cycles: { least, most }, hasOnePath }: Verdict): string {
  if (hasOnePath) return `Every call takes the same path, and ${formatCount(least)} modelled cycles.`;
  if (least === most) return `Each took ${formatCount(least)} modelled cycles.`;
  return `They took from ${formatCount(least)} to ${formatCount(most)} modelled cycles.`;
}

function explainPass(verdict: Verdict): string {
  const { varied, unread, calls, hasOnePath, allowed, progress } = verdict;
  const read = varied.filter((secret) => !unread.includes(secret));
  const scope = hasOnePath ? 'No' : `In ${countOf(calls, 'call')}${progress < 1 ? ' so far' : ''}, no`;
  const exception = allowed.length > 0 ? `, apart from ${formatCount(allowed.length)} allowed` : '';
  return `${scope} branch, address or cycle count depends on ${listSecrets(read, 'disjunction')}${exception}. ${describeTime(verdict)}`;
}

function explainFailure(verdict: Verdict): string {
  const { findings, calls, cycles, isCutShort } = verdict;
  if (findings.length === 0)
    return 'It is not shown to be constant-time: there are too many findings to list, and only those listed are allowed. Choose a shorter window.';
  const secrets = SECRETS.filter((secret) => findings.some(({ dependsOn }) => dependsOn.includes(secret)));
  const count = `${isCutShort ? 'more than ' : ''}${countOf(findings.length, 'instruction')}`;
  const verb = findings.length === 1 && !isCutShort ? 'depends' : 'depend';
  const cache =
    cycles.least === cycles.most && findings.every(({ kind }) => kind === 'address')
      ? ' An address tells its secret to a cache or to a probe on the bus, even where the time does not.'
      : '';
  return `It is not constant-time: in ${countOf(calls, 'call')}, ${count} ${verb} on ${listSecrets(secrets, 'disjunction')}. ${describeTime(verdict)}${cache}`;
}

export function explainConstancy(verdict: Verdict): string {
  return verdict.constantTime ? explainPass(verdict) : explainFailure(verdict);
}

/** What the verdict rests on, and what it does not cover. */
export function remarksOn(
  verdict: Pick<Verdict, 'findings' | 'declassified' | 'unread' | 'notRun'>,
): string[] {
  const { findings, declassified } = verdict;
  const placesOf = (marks: typeof declassified): string =>
    [...new Set(marks.map(describeLocation))].join(', ');
  const applied = declassified.filter((mark) => mark.applied > 0);
  const doubtful = declassified.filter((mark) => mark.passedBy > 0);
  const remarks = [
    findings.some(({ kind }) => kind === 'condition') &&
      'Conditional work is a branch that the compiler made into an IT block. It takes the same modelled cycles either way, and so has no witness, but the secret decides whether the core computes at all. Compute both, and choose with a mask.',
    findings.some(({ kind, witness }) => witness === null && kind !== 'condition') &&
      'A finding without a witness counts all the same: the secret reaches it, though none of the values that were tried made it differ.',
    applied.length > 0 && `A secret was declassified just before ${placesOf(applied)}.`,
    findings.length > 0 &&
      doubtful.length > 0 &&
      `Two paths meet at the leaklab_declassify of ${placesOf(doubtful)}, and the firmware does not show whether both make the call, so it did not count for both. Build with -DLEAKLAB_EXACT_MARKS to settle that.`,
    ...describeGaps(verdict),
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

/** A long way keeps this many steps at its start, and at its end. */
const FIRST_STEPS = 2;
const LAST_STEPS = 3;

/** `key → check.c:6 → 7 → 15`. */
export function describeWay({ way: { from, through } }: Finding): string {
  const isLong = through.length > FIRST_STEPS + LAST_STEPS + 1;
  const steps = isLong ? [...through.slice(0, FIRST_STEPS), null, ...through.slice(-LAST_STEPS)] : through;
  let lastFile: string | null = null;
  const words = steps.map((step) => {
    if (step === null) return '…';
    if (step.file === null) return step.function ?? describeLocation(step);
    const word =
      step.file === lastFile ? String(step.line) : `${step.file.split(/[/\\]/).at(-1)}:${step.line}`;
    lastFile = step.file;
    return word;
  });
  return [from, ...words.filter((word, at) => word !== words[at - 1])].join(' → ');
}

export const describeWitness = ({ witness }: Finding): string => (witness ? `yes, by ${witness}` : 'none');

export const FINDING_HEADINGS = [
  'What',
  'Depends on',
  'Instruction',
  'Function',
  'Where',
  'Way there',
  'Witness',
];

export function rowOfFinding(finding: Finding): string[] {
  const { kind, dependsOn, instruction, caller } = finding;
  return [
    WHAT_DIFFERS[kind],
    dependsOn.join(', '),
    instruction,
    finding.function ?? '',
    describeLocation(finding) + (caller ? `, called from ${describeLocation(caller)}` : ''),
    describeWay(finding),
    describeWitness(finding),
  ];
}
